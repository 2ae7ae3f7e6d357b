//! Who plays whom in the next round.

use std::cmp::Reverse;

use parlor_protocol::PlayerId;

use super::swiss::{Career, Game, Round, Swiss};

/// How many pairs one search may try. A field that needs more settles for a compromise.
const PATIENCE: u32 = 20_000;

type Contender<'a> = (PlayerId, &'a Career);

/// Pairs `field`, which is in the order of the lot.
///
/// What matters most is that no two meet again, then that no one has started two more games than
/// they have not (or the reverse) and does so again, and then that equals in points meet.
pub(super) fn pair(swiss: &Swiss, field: &[PlayerId]) -> Round {
    let careers = swiss.careers();
    let mut field: Vec<Contender> = field.iter().map(|id| (*id, &careers[id])).collect();
    field.sort_by_key(|(_, career)| Reverse(career.points()));
    // This ends, since with leeway enough the first try succeeds.
    let mut leeway = 0;
    loop {
        let mut search = Search { patience: PATIENCE };
        for bye in byes(&field) {
            let rest: Vec<_> = field.iter().filter(|(id, _)| Some(*id) != bye).copied().collect();
            if let Some(games) = search.games(&rest, leeway) {
                return Round { games, bye };
            }
        }
        leeway += 1 + leeway / 4;
    }
}

/// Who could sit out, the lowest placed first. No one does so again before all the others have.
fn byes(field: &[Contender]) -> Vec<Option<PlayerId>> {
    if field.len().is_multiple_of(2) {
        return vec![None];
    }
    let fewest = field.iter().map(|(_, career)| career.byes).min();
    let due = field.iter().rev().filter(|(_, career)| Some(career.byes) == fewest);
    due.map(|(id, _)| Some(*id)).collect()
}

struct Search {
    patience: u32,
}

impl Search {
    /// Finds the leader a rival, and then pairs the rest, going back if they cannot be paired.
    fn games(&mut self, field: &[Contender], leeway: u32) -> Option<Vec<Game>> {
        let Some((&leader, others)) = field.split_first() else { return Some(Vec::new()) };
        let mut rivals = others.to_vec();
        rivals.sort_by_key(|&(id, rival)| {
            let same_due = leader.1.starts * rival.starts > 0;
            (cost(leader, (id, rival)), leader.1.points().abs_diff(rival.points()), same_due)
        });
        for rival in rivals {
            let leeway = leeway.checked_sub(cost(leader, rival))?;
            self.patience = self.patience.checked_sub(1)?;
            let rest: Vec<_> = others.iter().filter(|(id, _)| *id != rival.0).copied().collect();
            if let Some(mut games) = self.games(&rest, leeway) {
                games.insert(0, game(leader, rival));
                return Some(games);
            }
        }
        None
    }
}

/// How much of the search's leeway a pair uses up.
fn cost((_, one): Contender, (id, other): Contender) -> u32 {
    let meetings = one.met.iter().filter(|&&met| met == id).count() as u32;
    let lopsided = one.starts.min(other.starts) >= 2 || one.starts.max(other.starts) <= -2;
    3 * meetings + u32::from(lopsided)
}

/// The start, which is worth three games in a hundred, goes to whoever has had it less.
fn game(one: Contender, other: Contender) -> Game {
    let mut pair = [other, one];
    pair.sort_by_key(|(_, career)| (career.starts, career.started_last));
    Game { players: pair.map(|(id, _)| id), table: None, result: None }
}
