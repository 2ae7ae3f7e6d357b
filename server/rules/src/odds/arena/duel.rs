use parlor_protocol::Target;

use super::policy::Policy;
use crate::odds::spot::Spot;

/// How a policy's turns end, from each pair of scores. A game needs to know no more of it.
#[derive(Debug)]
pub(super) struct Turns {
    target: Target,
    endings: Vec<Endings>,
}

/// The chance of each way for one turn to end. What is left over wins the game.
#[derive(Debug, Default)]
struct Endings {
    lost: f64,
    /// The other side's next turn, as a place among the scores, with its chance.
    held: Vec<(usize, f64)>,
}

impl Turns {
    pub(super) fn of(policy: &Policy) -> Self {
        let endings = Spot::turn_starts(policy.target()).map(|start| {
            let mut endings = Endings::default();
            for stop in policy.stops(start) {
                match stop.holds {
                    true => endings.held.push((stop.spot.passed().scores_place(), stop.chance)),
                    false => endings.lost += stop.chance / 6.0,
                }
            }
            endings
        });
        Self { target: policy.target(), endings: endings.collect() }
    }

    /// The chance that this side wins if it starts, and that the other wins if that one does.
    pub(super) fn against(&self, other: &Self) -> (f64, f64) {
        let (mut ours, mut theirs) = (self.blank(), self.blank());
        // Scores only rise, so the end of the game is worked out first.
        for start in Spot::turn_starts(self.target).rev() {
            let (here, there) = (start.scores_place(), start.passed().scores_place());
            let (our_turn, their_turn) = (&self.endings[here], &other.endings[there]);
            (ours[here], theirs[there]) = solve_pair(
                (1.0 - our_turn.losing_after_a_hold(&theirs), -our_turn.lost),
                (1.0 - their_turn.losing_after_a_hold(&ours), -their_turn.lost),
            );
        }
        (ours[0], theirs[0])
    }

    /// The chance that this side wins, if a coin says who starts.
    pub(super) fn beats(&self, other: &Self) -> f64 {
        let (starting, following) = self.against(other);
        (starting + 1.0 - following) / 2.0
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
            our_turn.held.iter().for_each(|&(next, chance)| theirs[next] += chance * ours[here]);
            their_turn.held.iter().for_each(|&(next, chance)| ours[next] += chance * theirs[there]);
        }
        ours
    }

    fn blank(&self) -> Vec<f64> {
        vec![0.0; self.endings.len()]
    }
}

impl Endings {
    /// The chance to hold and then lose, given the other side's chances to win.
    fn losing_after_a_hold(&self, theirs: &[f64]) -> f64 {
        self.held.iter().map(|&(next, chance)| chance * theirs[next]).sum()
    }
}

/// Solves `x = a + b·y` and `y = c + d·x`, which is how two turns that end in a 1 are tied.
///
/// Both are worked out alike, so that swapping the sides changes not even the last digit.
fn solve_pair((a, b): (f64, f64), (c, d): (f64, f64)) -> (f64, f64) {
    let scale = 1.0 - b * d;
    ((a + b * c) / scale, (c + d * a) / scale)
}
