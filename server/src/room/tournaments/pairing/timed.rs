//! Pairing those who are free in a timed tournament, as the perfect matching of least cost.

use std::time::Duration;

use parlor_protocol::PlayerId;

use super::head_to_head::{cheapest_pairs, game};
use crate::room::tournaments::standings::Performance;
use crate::storage::records::tournament::Game;

/// Someone who could begin a game now.
pub(crate) struct Free<'a> {
    pub(crate) player: PlayerId,
    pub(crate) performance: &'a Performance,
    pub(crate) waited: Duration,
    /// They have waited long enough for anyone but their last opponent.
    pub(crate) takes_a_rematch: bool,
}

// What a pair costs. Each outweighs all that a whole field can have of those below it.
/// Two who have just met, and so are left waiting for others.
const TOO_SOON: i64 = 1 << 52;
const REMATCH: i64 = 1 << 44;
/// For each second that the odd one out has waited already.
const LEFT_OUT: i64 = 1 << 31;
/// For the square of the gap in points. An earlier meeting costs as much as a gap of one.
const GAP: i64 = 1;

pub(crate) fn pair_the_free(field: &[Free]) -> Vec<Game> {
    let size = field.len().next_multiple_of(2);
    let cost =
        |one: usize, other: usize| cost(field.get(one.min(other)), field.get(one.max(other)));
    let pairs = cheapest_pairs(size, cost).into_iter();
    let pairs = pairs.filter(|&(one, mate)| cost(one, mate) < TOO_SOON);
    let contender = |at: usize| field.get(at).map(|it| (it.player, it.performance));
    pairs.filter_map(|(one, mate)| Some(game(contender(one)?, contender(mate)?))).collect()
}

fn cost(one: Option<&Free>, other: Option<&Free>) -> i64 {
    let met_last = |one: &Free, other: &Free| one.performance.met.last() == Some(&other.player);
    match (one, other) {
        (Some(one), Some(other)) if met_last(one, other) || met_last(other, one) => {
            if one.takes_a_rematch && other.takes_a_rematch { REMATCH } else { TOO_SOON }
        }
        (Some(Free { performance: own, .. }), Some(other)) => {
            let meetings = own.met.iter().filter(|&&met| met == other.player).count() as i64;
            GAP * (i64::from(own.points.abs_diff(other.performance.points)).pow(2) + meetings)
        }
        (Some(alone), None) => LEFT_OUT * alone.waited.as_secs() as i64,
        (None, _) => 0,
    }
}
