//! Where draws come from, and how they carry on after a restart.

use parlor_protocol::games::twentyone::Dealing::OneAtATime;
use parlor_protocol::{Answer, Move, Salt, Seat, Stake};

use super::story::{Story, craps, pig, twentyone};
use crate::play::action::Action;
use crate::play::step::Position;

#[test]
fn a_number_that_cannot_fit_is_passed_over() {
    let dice = Story::new(craps(1), &[7, 5, 0, 11, 6]).play("Ann sits; Ann 1");
    assert!(dice.contains("Ann rolls 5 + 6 = 11."), "{dice}");
    let cards = Story::new(twentyone(1, OneAtATime), &[12, 0, 11]).play("Ann sits; Ann 1; Ann 1");
    assert!(cards.ends_with("Ann draws 11: total 11."), "{cards}");
}

#[test]
fn the_seed_takes_over_when_the_list_runs_out() {
    let mut game = Story::new(twentyone(1, OneAtATime), &[1]).after("Ann sits; Ann 1; Ann 1");
    let card = game.table().round.unwrap().draw(&game.now.shoe.seed, 11);
    assert_eq!(game.play("Ann hit"), format!("Ann draws {card}: total {}.", card + 1));
}

#[test]
fn a_replayed_position_goes_on_from_the_same_place_in_the_list() {
    let mut game = Story::new(pig(100, None), &[2, 9, 3, 8, 4]).after("Ann sits; Ben sits");
    let mut restarted = game.now.clone();
    for event in game.act(&game.answer(Seat::FIRST, Answer::Roll)).unwrap() {
        restarted.replay(&event).unwrap();
    }
    assert_eq!(restarted, game.now);
    game.now = restarted;
    assert_eq!(game.play("Ann roll"), "Ann rolls 4: turn total 9.");
}

#[test]
fn a_salt_counts_on_a_bet_and_not_once_cards_are_showing() {
    let mut game = Story::new(twentyone(1, OneAtATime), &[1, 1]).after("Ann sits; Ann 1");
    let mut changes_the_mix = |answer| {
        let before = game.table().clone();
        let (table, question) = (before.code, before.asked_at[Seat::FIRST]);
        let salted = Move { table, question, answer, salt: Some(Salt([7; 32])) };
        game.act(&Action::Move(Seat::FIRST, salted)).unwrap();
        game.table().round.unwrap().mix != before.round.unwrap().mix
    };
    assert!(changes_the_mix(Answer::Amount(Stake::MIN)));
    assert!(!changes_the_mix(Answer::Hit));
}

/// Every later release must read this text, since it is what a data folder holds.
#[test]
fn a_stored_position_keeps_its_text() {
    let stored = include_str!("position.json");
    let position: Position = serde_json::from_str(stored).unwrap();
    assert_eq!(serde_json::to_string(&position).unwrap(), stored.trim_end());

    let mut game = Story::new(craps(1), &[]);
    game.now = position;
    assert!(game.play("Ann 5").ends_with("Ann rolls 5 + 6 = 11. Ann wins $5.00."));
}
