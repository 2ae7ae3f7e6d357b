//! With a target of 2, whoever starts wins on a roll of 6, and loses on a 1 and then a 6.

use parlor_protocol::games::pig::Strategy;
use parlor_protocol::{Series, ServerMessage, Target};
use parlor_view::{Action, TableFollower};

use super::story::{Story, a_match, pig, player, winner_stays};

/// Each line about the series, with the line before it.
fn told(game: &Story) -> Vec<String> {
    let (_, lines) = game.followed_by("Eve");
    lines
        .windows(2)
        .filter(|pair| pair[1].starts_with("Series"))
        .map(|pair| pair.join(" "))
        .collect()
}

#[test]
fn from_the_second_game_on_the_score_follows_the_result_in_seat_order() {
    let again = "Ann yes; Ben yes";
    let game = Story::new(pig(2, None), &[6, 6, 6]).after("Ann sits; Ben sits");
    assert_eq!((told(&game).len(), game.seen_by("Ann").centre.standing), (0, None));
    let game = game.after(again).after(again);
    assert_eq!(
        told(&game),
        ["Ben wins 6 to 0. Series: Ann 1, Ben 1.", "Ann wins 6 to 0. Series: Ann 2, Ben 1."]
    );
}

#[test]
fn the_table_shows_it_while_the_second_game_is_played_and_a_forfeit_counts() {
    let game = Story::new(pig(5, None), &[6, 2]).after("Ann sits; Ben sits; Ann yes; Ben yes");
    assert_eq!(game.seen_by("Ben").centre.standing.unwrap(), "Series: Ann 1, Ben 0.");
    assert_eq!(told(&game.after("Ben leaves")), ["Ann wins by forfeit. Series: Ann 2, Ben 0."]);
}

#[test]
fn the_computer_has_a_score_too() {
    let game = Story::new(pig(2, Some(Strategy::Hold10)), &[6, 1, 6]).after("Ann sits; Ann yes");
    assert_eq!(told(&game), ["Computer wins 6 to 0. Series: Ann 1, Computer 1."]);
}

#[test]
fn at_a_winner_stays_table_each_pair_has_its_own_until_one_of_them_goes() {
    let game = Story::new(winner_stays(2), &[6, 1, 6, 6]).after("Ann sits; Ben sits; Cat sits");
    let game = game.after("Ann yes; Ben yes; Ann yes; Cat yes");
    assert_eq!(told(&game), ["Ben wins 6 to 0. Series: Ann 1, Ben 1."]);
    assert_eq!(game.after("Cat leaves; Ann no").now.series, Series::default());
}

#[test]
fn someone_who_arrives_late_shows_no_score_until_the_server_gives_it() {
    let game = Story::new(pig(2, None), &[6, 6]).after("Ann sits; Ben sits; Ann yes; Ben yes");
    let mut follower = TableFollower::new(game.table().clone());
    assert_eq!(follower.view(&[]).centre.standing, None);
    follower.note(&ServerMessage::Series {
        as_of: game.table().last_event,
        series: game.now.series.clone(),
    });
    assert_eq!(follower.view(&[]).centre.standing.unwrap(), "Series: Ann 1, Ben 1.");
}

#[test]
fn matches_keep_a_score_for_everyone_there_and_a_shared_one_counts_for_no_one() {
    let (ann_wins, all_tie) = ([10, 10, 11, 11, 10, 8], [10, 8, 10, 8, 10, 8, 10, 8]);
    let game = Story::new(a_match(3, 1), &[&ann_wins[..], &all_tie, &ann_wins].concat());
    let play = "Ann 5; Ben 5; Cat 5; Ann stand; Ben stand; Cat stand";
    let again = "Ann yes; Ben yes; Cat yes";
    let game = game.after("Ann sits; Ben sits; Cat sits").after(play).after(again);
    assert_eq!(game.seen_by("Cat").centre.standing.unwrap(), "Series: Ann 1, Ben 0, Cat 0.");
    let game = game.after(play).after(again).after(play);
    assert_eq!(told(&game), ["Cat is 2nd of 3 with $95.00. Series: Ann 2, Ben 0, Cat 0."]);
}

#[test]
fn one_press_goes_to_pig_at_50_or_at_what_these_people_last_played_to() {
    let game = Story::new(a_match(2, 1), &[10, 10, 11, 10, 8]);
    let game = game.after("Ann sits; Ben sits; Ann 5; Ben 5; Ann stand; Ben stand");
    let (mut follower, _) = game.followed_by("Ann");
    let target = |follower: &TableFollower| {
        follower.view(&[player("Ann").id]).together.iter().find_map(|offer| match offer.action {
            Action::Regroup { game, .. } => game.target().map(Target::get),
            _ => None,
        })
    };
    assert_eq!(target(&follower), Some(50));
    follower.note(&ServerMessage::EarlierTarget(Target::clamped(30)));
    assert_eq!(target(&follower), Some(30));
}
