use parlor_protocol::{Refusal, Seat, Terms};

use super::story::{Story, craps, player};
use crate::play::opener::{check_invite, check_remove};

const ANN: Seat = Seat::FIRST;
const BEN: Seat = Seat::SECOND;

fn waiting() -> Story {
    Story::new(craps(4), &[]).after("Ann sits; Ben sits")
}

/// The answers to an invitation by `seat`, and to its removing Cat.
fn answers(game: &Story, seat: Seat) -> [Option<Refusal>; 2] {
    let table = game.table();
    [check_invite(table, seat), check_remove(table, seat, player("Cat").id)].map(Result::err)
}

#[test]
fn only_the_opener_removes_and_invites() {
    assert_eq!(answers(&waiting(), ANN), [None, None]);
    assert_eq!(answers(&waiting(), BEN), [const { Some(Refusal::NotOpener) }; 2]);
}

#[test]
fn neither_is_done_in_mid_round() {
    let game = waiting().after("Ann starts");
    assert_eq!(answers(&game, ANN), [const { Some(Refusal::MidRound) }; 2]);
}

#[test]
fn no_one_is_in_charge_of_a_reserved_table() {
    let terms = Terms { reserved: vec![player("Ann").id, player("Ben").id], ..Terms::default() };
    assert_eq!(answers(&waiting().on_terms(terms), ANN), [const { Some(Refusal::NotOpener) }; 2]);
}

#[test]
fn the_opener_cannot_remove_themselves() {
    let removal = check_remove(waiting().table(), ANN, player("Ann").id);
    assert_eq!(removal, Err(Refusal::NotOnYourself));
}
