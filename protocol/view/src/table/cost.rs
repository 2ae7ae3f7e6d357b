//! What getting up from a table costs.

use parlor_protocol::{PlayerId, Seats, Table};

use crate::narrate::Narrate;
use crate::words::Words;

/// What is said when leaving costs nothing, and the person is asked all the same.
pub(super) const NO_COST: &str = "Nothing of yours is in play.";

/// What the viewer, who has the seats `own`, would lose by leaving now.
pub(super) fn cost(table: &Table, own: Seats, viewer: &[PlayerId]) -> Option<Words> {
    own.iter().find_map(|seat| table.cost_of_leaving(seat)).or_else(|| match table.queue() {
        [] => None,
        queue if queue.iter().any(|it| viewer.contains(&it.id)) => {
            Some("You lose your place in the queue.".into())
        }
        _ => (!own.is_empty()).then(|| "You give up your place, and others are waiting.".into()),
    })
}

/// The same while a tournament calls them, which voids a game against the computer.
pub(super) fn cost_when_called(table: &Table, own: Seats) -> Option<Words> {
    let mut at_stake = own.iter().filter(|&seat| !table.plays_the_computer(seat));
    at_stake.find_map(|seat| table.cost_of_leaving(seat))
}
