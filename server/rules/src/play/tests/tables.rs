//! What holds at a table whatever its game.

use parlor_protocol::games::twentyone::Dealing::OneAtATime;
use parlor_protocol::{Closure, Refusal, Terms};

use super::story::{Story, a_match, craps, pig, player, twentyone};
use crate::play::action::Action;

fn waiting() -> Story {
    Story::new(craps(4), &[3, 4]).after("Ann sits; Ben sits; Cat sits")
}

#[test]
fn a_table_starts_when_it_is_full_and_seats_no_more() {
    let mut game = waiting();
    assert_eq!(game.asked(), "");
    assert_eq!(game.play("Dan sits"), "Dan sits down. -- Round 1 --");
    assert_eq!(game.refusal("Eve sits"), Refusal::TableFull { code: game.table().code });
}

#[test]
fn the_opener_may_start_early_and_only_once() {
    let game = waiting().after("Ann starts");
    assert_eq!(game.asked(), "Ann: Bet; Ben: Bet; Cat: Bet");
    assert_eq!(game.refusal("Ann starts"), Refusal::AlreadyStarted);
}

#[test]
fn anyone_may_start_after_thirty_seconds() {
    assert_eq!(waiting().refusal("Ben starts after 29 s"), Refusal::TooSoonToStart { seconds: 1 });
    assert_eq!(waiting().play("Ben starts after 30 s"), "-- Round 1 --");
}

#[test]
fn pig_cannot_start_early() {
    let game = Story::new(pig(100, None), &[]).after("Ann sits");
    assert_eq!(game.refusal("Ann starts"), Refusal::NeedsFullTable);
}

#[test]
fn a_latecomer_plays_from_the_next_round() {
    let mut game = waiting().after("Ann starts; Dan sits; Ann skip; Ben skip");
    assert_eq!(game.asked(), "Cat: Bet");
    game.play("Cat skip; Ann no; Ben no; Cat yes; Dan yes");
    assert_eq!(game.asked(), "Cat: Bet; Dan: Bet");
}

#[test]
fn the_next_seat_takes_over_from_the_opener() {
    let mut game = waiting().after("Ann leaves; Dan sits");
    assert_eq!(game.refusal("Dan starts"), Refusal::TooSoonToStart { seconds: 30 });
    assert!(game.play("Ben starts; Dan 1; Ben 1; Cat 1").contains("Ben rolls"));
}

#[test]
fn a_table_with_no_one_seated_closes_for_good() {
    let mut game = waiting().after("Ann leaves; Ben leaves");
    assert!(game.play("Cat leaves").ends_with("The table closes."));
    assert_eq!(game.refusal("Dan sits"), Refusal::NoSuchTable { code: game.table().code });
}

#[test]
fn reserved_seats_go_to_their_owners_and_the_first_of_them_starts() {
    let terms = Terms { reserved: vec![player("Ben").id, player("Ann").id], ..Terms::default() };
    let mut game = Story::new(pig(100, None), &[6]).on_terms(terms);
    assert_eq!(game.refusal("Cat sits"), Refusal::SeatsReserved { code: game.table().code });
    assert!(game.play("Ann sits; Ben sits").ends_with("Ben rolls 6: turn total 6."));
}

#[test]
fn a_single_round_ends_with_no_further_question() {
    let terms = Terms { single_round: true, ..Terms::default() };
    let told = Story::new(pig(2, None), &[2]).on_terms(terms).play("Ann sits; Ben sits");
    assert!(told.ends_with("Ann wins 2 to 0. Game over. The table closes."), "{told}");
}

#[test]
fn the_safe_answers_are_no_bet_stay_in_stand_and_hold() {
    let mut cards = Story::new(twentyone(1, OneAtATime), &[5]).after("Ann sits; Ann 20");
    assert_eq!(cards.play("Ann times out"), "Ann runs out of time. Ann sits this round out.");
    assert!(cards.play("Ann times out").ends_with("-- Round 2 --"));
    assert!(cards.play("Ann 1; Ann times out").contains("Ann stands on 5."));

    let mut dice = Story::new(pig(100, None), &[6]).after("Ann sits; Ben sits");
    assert!(dice.play("Ann times out").contains("Ann holds: score 6."));
}

#[test]
fn silence_about_starting_money_or_a_rematch_gives_up_the_seat() {
    for game in [twentyone(2, OneAtATime), pig(2, None)] {
        let told = Story::new(game, &[2]).after("Ann sits; Ben sits").play("Ben times out");
        assert!(told.starts_with("Ben did not answer, and gives up the seat."), "{told}");
    }
}

#[test]
fn only_time_outs_in_a_row_make_a_player_away() {
    let mut game = Story::new(craps(1), &[]).after("Ann sits; Ann times out; Ann yes");
    assert!(!game.play("Ann times out").contains("away"));
    assert!(game.play("Ann times out").contains("is away"));
    assert_eq!(game.play("Ann times out"), "Ann sits this round out.");
    assert_eq!(game.play("Ann returns"), "Ann is back.");
}

#[test]
fn a_table_that_is_closed_says_only_what_that_cuts_short() {
    let bets = "The round is cut short, and the bets in play are returned.";
    for (game, script, cut_short) in [
        (pig(50, None), "Ann sits; Ben sits", Some("The game is cut short, and does not count.")),
        (pig(50, None), "Ann sits", None),
        (a_match(1, 3), "Ann sits", Some("The match is cut short, and does not count.")),
        (craps(2), "Ann sits; Ben sits; Ann 5", Some(bets)),
        (craps(2), "Ann sits; Ben sits", None),
    ] {
        let mut story = Story::new(game, &[2]).after(script);
        let before = story.followed_by("Ann").1.len();
        story.act(&Action::Close(Closure::ByHost)).unwrap();
        let expected = Vec::from_iter(cut_short.into_iter().chain(["The host closes the table."]));
        assert_eq!(story.followed_by("Ann").1[before..][..expected.len()], expected);
    }
}
