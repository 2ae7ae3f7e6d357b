//! Swiss pairing: who plays whom in the next round.

use std::cmp::Reverse;

use parlor_protocol::PlayerId;

use super::standings::{Performance, performances};
use crate::storage::records::swiss::{Game, Round, Swiss};

/// How many pairs one search may try. A field that needs more gets a looser search.
const MAX_ATTEMPTS: u32 = 20_000;

type Contender<'a> = (PlayerId, &'a Performance);

/// Pairs `field`, which is in the entrants' random order.
///
/// What matters most is that no two meet again, then that no one has started two more games than
/// they have not (or the reverse) and does so again, and then that equals in points meet.
pub(super) fn pair(swiss: &Swiss, field: &[PlayerId]) -> Round {
    let performances = performances(swiss);
    let mut field: Vec<Contender> = field.iter().map(|id| (*id, &performances[id])).collect();
    field.sort_by_key(|(_, performance)| Reverse(performance.points()));
    // The budget is how far a round may fall short of those aims. With enough, the first try
    // succeeds, so this ends.
    let mut budget = 0;
    loop {
        let mut search = Search { attempts_left: MAX_ATTEMPTS };
        for bye in byes(&field) {
            let rest: Vec<_> = field.iter().filter(|(id, _)| Some(*id) != bye).copied().collect();
            if let Some(games) = search.games(&rest, budget) {
                return Round { games, bye };
            }
        }
        budget += 1 + budget / 4;
    }
}

/// Who could sit out, the lowest placed first. No one does so again before all the others have.
fn byes(field: &[Contender]) -> Vec<Option<PlayerId>> {
    if field.len().is_multiple_of(2) {
        return vec![None];
    }
    let fewest = field.iter().map(|(_, performance)| performance.byes).min();
    let due = field.iter().rev().filter(|(_, performance)| Some(performance.byes) == fewest);
    due.map(|(id, _)| Some(*id)).collect()
}

/// A backtracking search that gives up after so many attempts.
struct Search {
    attempts_left: u32,
}

impl Search {
    /// Finds the leader a rival, and then pairs the rest, going back if they cannot be paired.
    fn games(&mut self, field: &[Contender], budget: u32) -> Option<Vec<Game>> {
        let Some((&leader, others)) = field.split_first() else { return Some(Vec::new()) };
        let mut rivals = others.to_vec();
        rivals.sort_by_key(|&(id, rival)| {
            let same_due = leader.1.starts * rival.starts > 0;
            (cost(leader, (id, rival)), leader.1.points().abs_diff(rival.points()), same_due)
        });
        for rival in rivals {
            let budget = budget.checked_sub(cost(leader, rival))?;
            self.attempts_left = self.attempts_left.checked_sub(1)?;
            let rest: Vec<_> = others.iter().filter(|(id, _)| *id != rival.0).copied().collect();
            if let Some(mut games) = self.games(&rest, budget) {
                games.insert(0, game(leader, rival));
                return Some(games);
            }
        }
        None
    }
}

/// How much of the search's budget a pair uses up.
fn cost((_, one): Contender, (id, other): Contender) -> u32 {
    let meetings = one.met.iter().filter(|&&met| met == id).count() as u32;
    let lopsided = one.starts.min(other.starts) >= 2 || one.starts.max(other.starts) <= -2;
    3 * meetings + u32::from(lopsided)
}

/// The start, which is worth three games in a hundred, goes to whoever has had it less.
fn game(one: Contender, other: Contender) -> Game {
    let mut pair = [other, one];
    pair.sort_by_key(|(_, performance)| (performance.starts, performance.started_last));
    Game { players: pair.map(|(id, _)| id), table: None, result: None }
}
