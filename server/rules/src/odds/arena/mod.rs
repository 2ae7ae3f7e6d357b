//! Ways to play, compared with no luck at all: every chance is worked out, and none is tried.

mod duel;
mod leak;
mod policy;
#[cfg(test)]
mod tests;
mod twentyone;

use duel::Turns;
use parlor_protocol::games::pig::Strategy;
use parlor_protocol::{Refusal, Target};

use super::pig::PigOdds;

pub use leak::Leak;
pub use policy::Policy;
pub use twentyone::{HandPolicy, Slip};

/// Where policies for one target are measured against perfect play and each other.
#[derive(Debug)]
pub struct Arena {
    odds: &'static PigOdds,
    perfect: Turns,
}

/// A policy that has been measured against perfect play.
#[derive(Debug)]
pub struct Contestant {
    turns: Turns,
    /// The chance to beat perfect play, if a coin decides who starts. It is a half at most.
    pub against_perfect: f64,
    /// The positions that make most of what is missing from that half, the worst first.
    pub leaks: Vec<Leak>,
}

/// Enough to show a pattern.
const LEAKS_KEPT: usize = 3;

impl Arena {
    pub fn new(target: Target) -> Result<Self, Refusal> {
        let perfect = Turns::of(&Policy::built_in(Strategy::Perfect, target)?);
        Ok(Self { odds: PigOdds::shared(target)?, perfect })
    }

    /// Measures a policy for this arena's target.
    pub fn admit(&self, policy: &Policy) -> Contestant {
        let turns = Turns::of(policy);
        let mut leaks = leak::all(policy, &turns.visits(&self.perfect), self.odds);
        leaks.sort_by(|one, other| other.loss().total_cmp(&one.loss()));
        let leaks = leaks.into_iter().take(LEAKS_KEPT).collect();
        Contestant { against_perfect: turns.beats(&self.perfect), turns, leaks }
    }
}

impl Contestant {
    /// The chance to beat `other`, if a coin decides who starts.
    pub fn beats(&self, other: &Self) -> f64 {
        self.turns.beats(&other.turns)
    }

    /// The chance to beat `other` when moving first, and the other's chance when it does.
    pub fn first_wins(&self, other: &Self) -> (f64, f64) {
        self.turns.against(&other.turns)
    }
}
