//! Swiss pairing for two, as the perfect matching of least cost that leaves later rounds a way out.

use std::iter::once;

use integer_blossom::min_weight_perfect_matching;
use parlor_protocol::PlayerId;

use super::look_ahead::{Pairs, Strangers};
use crate::room::tournaments::standings::Performance;
use crate::storage::records::tournament::Game;

pub(super) type Contender<'a> = (PlayerId, &'a Performance);

// What a pair costs. Each outweighs all that a whole round can have of those below it.
const SECOND_BYE: i64 = 1 << 52;
const REMATCH: i64 = 1 << 44;
/// Both have started two more games than not, or two fewer, so one will be three out.
const LOPSIDED: i64 = 1 << 36;
/// For each point of whoever has the bye.
const BYE_FOR_A_LEADER: i64 = 1 << 30;
/// For the square of the gap in points, so that two small gaps are better than one large one.
const GAP: i64 = 1 << 8;
/// Both are due to start, or neither is.
const SAME_DUE: i64 = 1;

/// Pairs `field`, which is in the same order in every round. `rounds_left` counts this one.
///
/// Players are known by their positions in it. With an odd number, the next position is the bye.
pub(super) fn pair(field: &[Contender], rounds_left: usize) -> Vec<Game> {
    let size = field.len().next_multiple_of(2);
    let cost =
        |one: usize, other: usize| cost(field.get(one.min(other)), field.get(one.max(other)));
    let cheapest_without = |barred: Option<(usize, usize)>| {
        let cost =
            |one, other| if Some((one, other)) == barred { REMATCH } else { cost(one, other) };
        let mut pairs = cheapest_pairs(size, cost);
        let points = |at: usize| field.get(at).map_or(0, |(_, own)| own.points);
        pairs.sort_by_key(|&(one, other)| points(one) + points(other));
        pairs
    };
    let cheapest = cheapest_without(None);
    // The pair with the fewest points is the first to be split up.
    let others = cheapest.iter().map(|&pair| cheapest_without(Some(pair)));
    let strangers = Strangers::among(size, |one, other| cost(one, other) < REMATCH);
    let safe =
        strangers.and_then(|it| it.choose(once(cheapest.clone()).chain(others), rounds_left));
    let game = |(one, other): (usize, usize)| match field.get(other) {
        Some(&other) => game(field[one], other),
        None => Game::bye(field[one].0),
    };
    safe.unwrap_or(cheapest).into_iter().rev().map(game).collect()
}

/// The perfect matching of least cost among `size` positions. Each pair has its lower one first.
pub(super) fn cheapest_pairs(size: usize, cost: impl Fn(usize, usize) -> i64) -> Pairs {
    let costs: Vec<i64> = (0..size * size).map(|at| cost(at / size, at % size)).collect();
    let mates = min_weight_perfect_matching(&costs, size).into_iter().enumerate();
    mates.filter(|(one, mate)| one < mate).collect()
}

fn cost(one: Option<&Contender>, other: Option<&Contender>) -> i64 {
    match (one, other) {
        (Some((_, one)), Some((id, other))) => {
            let meetings = one.met.iter().filter(|&met| met == id).count() as i64;
            let lopsided = one.starts.min(other.starts) >= 2 || one.starts.max(other.starts) <= -2;
            REMATCH * meetings
                + LOPSIDED * i64::from(lopsided)
                + GAP * i64::from(one.points.abs_diff(other.points)).pow(2)
                + SAME_DUE * i64::from(one.starts * other.starts > 0)
        }
        (Some((_, alone)), None) => {
            SECOND_BYE * i64::from(alone.byes) + BYE_FOR_A_LEADER * i64::from(alone.points)
        }
        (None, _) => 0,
    }
}

/// The start, which is worth three games in a hundred, goes to whoever has had it less.
pub(super) fn game(one: Contender, other: Contender) -> Game {
    let mut pair = [other, one];
    pair.sort_by_key(|(_, performance)| (performance.starts, performance.started_last));
    Game::between(pair.map(|(id, _)| id))
}
