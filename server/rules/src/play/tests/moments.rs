//! What a screen makes much of, for whom, and for how long.

use parlor_protocol::games::pig::Strategy;
use parlor_protocol::games::twentyone::Dealing;
use parlor_view::{MomentKind, Risk};

use super::story::{Story, a_match, craps, pig, player, twentyone, winner_stays};

/// What Ann, Ben and a watcher are shown.
fn shown(game: &Story) -> [String; 3] {
    ["Ann", "Ben", "Eve"].map(|it| game.seen_by(it).moment.map(|it| it.title).unwrap_or_default())
}

fn badges(game: &Story) -> Vec<String> {
    let view = game.seen_by("Eve");
    let badge = |it: &parlor_view::SeatView| {
        Some(format!("{}: {}", it.name, it.holding.badge.as_ref()?.text))
    };
    view.occupied().filter_map(badge).collect()
}

fn ending(game: &Story, name: &str) -> String {
    game.followed_by(name).0.ending(&[player(name).id]).unwrap().summary.text
}

#[test]
fn the_end_of_a_turn_stays_in_sight_until_the_other_side_has_chosen() {
    let game =
        Story::new(pig(50, None), &[6, 5, 4, 3, 1, 2]).after("Ann sits; Ben sits; Ann r; Ann h");
    assert_eq!(shown(&game), ["You hold 11", "Ann holds 11", "Ann holds 11"]);
    let game = game.after("Ben r");
    assert_eq!(shown(&game), ["", "", ""]);
    assert_eq!(
        shown(&game.after("Ben r")),
        ["A 1! Ben loses 7", "A 1! You lose 7", "A 1! Ben loses 7"]
    );
}

#[test]
fn the_lead_changes_only_when_a_hold_passes_a_score() {
    let game =
        Story::new(pig(50, None), &[4, 4, 2, 3, 5]).after("Ann sits; Ben sits; Ann h; Ben h");
    assert_eq!(shown(&game)[1], "You hold 4");
    let game = game.after("Ann h");
    assert_eq!(shown(&game)[0], "You take the lead!");
    let game = game.after("Ben h");
    assert_eq!(shown(&game)[0], "Ben takes the lead!");
}

#[test]
fn the_risk_grows_with_the_turn() {
    let mut game = Story::new(pig(100, None), &[6; 5]).after("Ann sits; Ben sits");
    for risk in [Risk::Low, Risk::Rising, Risk::High, Risk::High] {
        assert_eq!(game.seen_by("Eve").centre.risk, Some(risk));
        game.play("Ann r");
    }
    assert_eq!(game.seen_by("Eve").centre.risk, Some(Risk::Extreme));
}

#[test]
fn each_side_sees_its_own_result_and_a_watcher_sees_the_winner() {
    let game = Story::new(pig(2, None), &[1, 6]).after("Ann sits; Ben sits");
    assert_eq!(shown(&game), ["You lose", "You win!", "Ben wins!"]);
    let game = Story::new(pig(2, Some(Strategy::Hold10)), &[1, 6]).after("Ann sits");
    assert_eq!(shown(&game), ["You lose", "Computer wins!", "Computer wins!"]);
}

#[test]
fn a_bust_is_not_taken_for_a_plain_loss() {
    let game = Story::new(twentyone(2, Dealing::Together), &[11, 11, 10, 11, 10, 8]);
    let game = game.after("Ann sits; Ben sits; Ann 20; Ben 20; Ann 20; Ben 5");
    assert_eq!(shown(&game)[0], "All in!");
    assert_eq!(badges(&game), ["Ann: all in"]);
    let game = game.after("Ann hit");
    assert_eq!(shown(&game)[0], "Bust!");
    let game = game.after("Ben hit");
    assert_eq!(shown(&game)[..2], ["Bust!", "You win $5!"]);
    assert_eq!(badges(&game), [""; 0]);
}

#[test]
fn a_win_looks_the_same_whatever_was_bet() {
    for bet in ["0.01", "1000000"] {
        let game = Story::new(craps(1), &[5, 6]).after(&format!("Ann sits; Ann {bet}"));
        let moment = game.seen_by("Ann").moment.unwrap();
        assert_eq!(
            (moment.kind, moment.is_final, moment.is_a_result),
            (MomentKind::Win, false, true)
        );
    }
}

#[test]
fn a_match_marks_a_new_leader_and_a_streak_and_ends_with_places() {
    let round = "Ann 5; Ben 5; Ann stand; Ben stand";
    let game =
        Story::new(a_match(2, 4), &[10, 10, 11, 10, 8].repeat(4)).after("Ann sits; Ben sits");
    let game = game.after(round);
    assert_eq!(shown(&game)[..2], ["You win $5!", "You lose $5"]);
    assert!(!game.seen_by("Ann").moment.unwrap().is_a_result);
    assert_eq!(badges(&game), ["Ann: new leader"]);
    let game = game.after(round);
    assert_eq!(badges(&game), [""; 0]);
    let game = game.after(round);
    assert_eq!(badges(&game), ["Ann: 3 in a row"]);
    assert_eq!(
        shown(&game.after(round)),
        ["You win the match!", "You come 2nd", "Ann wins the match!"]
    );
}

#[test]
fn the_winner_who_stays_has_a_streak_from_the_second_game() {
    let game = Story::new(winner_stays(2), &[6, 1, 6]).after("Ann sits; Ben sits; Cat sits");
    assert_eq!(badges(&game), [""; 0]);
    assert_eq!(badges(&game.after("Ann yes; Ben yes")), ["Ann: 2 in a row"]);
}

#[test]
fn an_ending_is_one_sentence_which_says_why_unless_it_was_by_choice() {
    let broke = Story::new(twentyone(1, Dealing::OneAtATime), &[11, 11]);
    let broke = broke.after("Ann sits; Ann 52.10; Ann 52.10; Ann hit");
    assert_eq!(ending(&broke, "Ann"), "You ran out of money, $52.10 down.");
    let declined = Story::new(pig(2, None), &[6]).after("Ann sits; Ben sits; Ben no");
    assert_eq!(ending(&declined, "Ann"), "You won 6 to 0, and Ben declined a rematch.");
    assert_eq!(ending(&declined, "Ben"), "You lost 0 to 6.");
    let left = Story::new(pig(50, None), &[6]).after("Ann sits; Ben sits; Ben leaves");
    assert_eq!(ending(&left, "Ann"), "You won by forfeit, since Ben left.");
}

#[test]
fn someone_who_hesitates_is_told_who_wants_another_game() {
    let eager = |game: &Story, name| game.seen_by(name).eager.map(|it| it.text);
    let game = Story::new(pig(6, None), &[6]).after("Ann sits; Ben sits");
    assert_eq!(eager(&game, "Ben"), None);
    let game = game.after("Ann yes");
    assert_eq!(eager(&game, "Ben").unwrap(), "Ann wants another.");
    assert_eq!((eager(&game, "Ann"), eager(&game, "Eve")), (None, None));
}

#[test]
fn a_bet_is_not_suggested_again_once_it_is_the_whole_bank() {
    let suggested = |bet: &str| {
        let moves = format!("Ann sits; Ann 100; Ann {bet}; Ann stand; Ann yes");
        let game = Story::new(twentyone(1, Dealing::OneAtATime), &[2, 10, 10]).after(&moves);
        game.seen_by("Ann").question.unwrap().amount.unwrap().suggested.to_string()
    };
    assert_eq!([suggested("40"), suggested("50")], ["$40.00", "$10.00"]);
}
