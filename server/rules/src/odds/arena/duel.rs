use std::ops::Range;

use parlor_protocol::Target;

use super::measures::after_a_toss;
use super::policy::Policy;
use crate::odds::spot::Spot;

/// How a policy's turns end, from each pair of scores. A game needs to know no more of it.
#[derive(Debug)]
pub(super) struct Turns {
    target: Target,
    endings: Vec<Endings>,
    /// For each way to hold: the other side's next turn, as a place among the scores, and its chance.
    holds: Vec<(usize, f64)>,
}

/// The chance of each way for one turn to end. What is left over wins the game.
#[derive(Debug)]
struct Endings {
    lost: f64,
    /// Which of the holds are this turn's.
    held: Range<usize>,
}

impl Turns {
    pub(super) fn of(policy: &Policy) -> Self {
        let (mut endings, mut holds) = (Vec::new(), Vec::new());
        for start in Spot::turn_starts(policy.target()) {
            let (mut lost, first) = (0.0, holds.len());
            for stop in policy.stops(start) {
                match stop.holds {
                    true => holds.push((stop.spot.passed().scores_place(), stop.chance)),
                    false => lost += stop.chance / 6.0,
                }
            }
            endings.push(Endings { lost, held: first..holds.len() });
        }
        Self { target: policy.target(), endings, holds }
    }

    /// The chance that this side wins if it starts, and that the other wins if that one does.
    pub(super) fn against(&self, other: &Self) -> (f64, f64) {
        let (mut ours, mut theirs) = (self.blank(), self.blank());
        // Scores only rise, so the end of the game is worked out first.
        for start in Spot::turn_starts(self.target).rev() {
            let (here, there) = (start.scores_place(), start.passed().scores_place());
            let (our_turn, their_turn) = (&self.endings[here], &other.endings[there]);
            (ours[here], theirs[there]) = solve_pair(
                (1.0 - self.losing_after_a_hold(our_turn, &theirs), -our_turn.lost),
                (1.0 - other.losing_after_a_hold(their_turn, &ours), -their_turn.lost),
            );
        }
        (ours[0], theirs[0])
    }

    /// The chance that this side wins, if a coin says who starts.
    pub(super) fn beats(&self, other: &Self) -> f64 {
        let (starting, following) = self.against(other);
        after_a_toss(starting, following)
    }

    /// How many turns a game this side begins at each pair of scores, if a coin says who starts.
    pub(super) fn visits(&self, other: &Self) -> Vec<f64> {
        let (mut ours, mut theirs) = (self.blank(), self.blank());
        (ours[0], theirs[0]) = (0.5, 0.5);
        for start in Spot::turn_starts(self.target) {
            let (here, there) = (start.scores_place(), start.passed().scores_place());
            let (our_turn, their_turn) = (&self.endings[here], &other.endings[there]);
            (ours[here], theirs[there]) =
                solve_pair((ours[here], their_turn.lost), (theirs[there], our_turn.lost));
            self.held(our_turn)
                .iter()
                .for_each(|&(next, chance)| theirs[next] += chance * ours[here]);
            other
                .held(their_turn)
                .iter()
                .for_each(|&(next, chance)| ours[next] += chance * theirs[there]);
        }
        ours
    }

    fn blank(&self) -> Vec<f64> {
        vec![0.0; self.endings.len()]
    }

    fn held(&self, turn: &Endings) -> &[(usize, f64)] {
        &self.holds[turn.held.clone()]
    }

    /// The chance to hold and then lose, given the other side's chances to win.
    fn losing_after_a_hold(&self, turn: &Endings, theirs: &[f64]) -> f64 {
        self.held(turn).iter().map(|&(next, chance)| chance * theirs[next]).sum()
    }
}

/// Solves `x = a + b·y` and `y = c + d·x`, which is how two turns that end in a 1 are tied.
///
/// Both are worked out alike, so that swapping the sides changes not even the last digit.
fn solve_pair((a, b): (f64, f64), (c, d): (f64, f64)) -> (f64, f64) {
    let scale = 1.0 - b * d;
    ((a + b * c) / scale, (c + d * a) / scale)
}
