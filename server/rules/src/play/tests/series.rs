//! With a target of 2, whoever starts wins on a roll of 6, and loses on a 1 and then a 6.

use parlor_protocol::Series;
use parlor_protocol::games::pig::Strategy;
use parlor_view::TableFollower;

use super::story::{Story, pig, winner_stays};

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
    follower.set_series(game.table().last_event, game.now.series.clone());
    assert_eq!(follower.view(&[]).centre.standing.unwrap(), "Series: Ann 1, Ben 1.");
}
