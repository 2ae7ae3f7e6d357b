//! Ways to play, compared with no luck at all: every chance is worked out, and none is tried.

mod duel;
mod leak;
mod measures;
mod policy;
#[cfg(test)]
mod tests;
mod twentyone;

use std::collections::BTreeMap;

use duel::Turns;
use parlor_protocol::games::pig::Strategy;
use parlor_protocol::{Refusal, Target};

use super::pig::PigOdds;

pub use leak::Leak;
pub use measures::{Measures, after_a_toss, mean_chance, ranks};
pub use policy::Policy;
pub use twentyone::{HandPolicy, Slip};

/// Where policies for one target are measured against perfect play and each other.
#[derive(Debug)]
pub struct Arena {
    odds: &'static PigOdds,
    hold10: Turns,
    hold20: Turns,
    perfect: Turns,
}

/// A policy that has been measured against the built-in ones.
#[derive(Debug)]
pub struct Contestant {
    policy: Policy,
    pub measures: Measures,
}

/// Enough to show a pattern.
const LEAKS_KEPT: usize = 3;
/// A policy's [`Turns`] take twenty times its own memory, so only this many are kept at a time.
const TURNS_KEPT: usize = 16;

impl Arena {
    pub fn new(target: Target) -> Result<Self, Refusal> {
        let turns = |strategy| Policy::built_in(strategy, target).map(|it| Turns::of(&it));
        Ok(Self {
            odds: PigOdds::shared(target)?,
            hold10: turns(Strategy::Hold10)?,
            hold20: turns(Strategy::Hold20)?,
            perfect: turns(Strategy::Perfect)?,
        })
    }

    /// Measures a policy for this arena's target.
    pub fn admit(&self, policy: Policy) -> Contestant {
        let turns = Turns::of(&policy);
        let mut leaks: Vec<Leak> = Vec::new();
        for leak in leak::all(&policy, &turns.visits(&self.perfect), self.odds) {
            leaks.insert(leaks.partition_point(|it| it.loss() >= leak.loss()), leak);
            leaks.truncate(LEAKS_KEPT);
        }
        let measures = Measures {
            against_perfect: turns.beats(&self.perfect),
            against_hold10: turns.beats(&self.hold10),
            against_hold20: turns.beats(&self.hold20),
            leaks,
        };
        Contestant { policy, measures }
    }
}

impl Contestant {
    /// Its chance against each of `rivals`, if a coin decides who starts.
    pub fn against<'a>(&self, rivals: impl Iterator<Item = &'a Policy>) -> Vec<f64> {
        // Much of a class plays exactly alike.
        let (ours, mut known) = (Turns::of(&self.policy), BTreeMap::new());
        let chance = |rival: &'a Policy| {
            *known.entry(rival.bits()).or_insert_with(|| ours.beats(&Turns::of(rival)))
        };
        rivals.map(chance).collect()
    }

    /// The chance that the contestant of each row, moving first, beats that of each column.
    pub fn first_wins(all: &[&Self]) -> Vec<Vec<f64>> {
        // Much of a class plays exactly alike.
        let (mut distinct, mut places) = (Vec::new(), Vec::new());
        for Self { policy, .. } in all {
            let known = distinct.iter().position(|&it| it == policy);
            places.push(known.unwrap_or(distinct.len()));
            distinct.extend(known.is_none().then_some(policy));
        }
        let chances = pair_all(&distinct);
        places
            .iter()
            .map(|&row| places.iter().map(|&column| chances[row][column]).collect())
            .collect()
    }
}

fn pair_all(policies: &[&Policy]) -> Vec<Vec<f64>> {
    let mut chances = vec![vec![0.0; policies.len()]; policies.len()];
    for (start, batch) in (0..).step_by(TURNS_KEPT).zip(policies.chunks(TURNS_KEPT)) {
        let kept = Vec::from_iter(batch.iter().map(|it| Turns::of(it)));
        for (other, policy) in policies.iter().enumerate().skip(start) {
            let theirs = Turns::of(policy);
            for (one, ours) in (start..=other).zip(&kept) {
                (chances[one][other], chances[other][one]) = ours.against(&theirs);
            }
        }
    }
    chances
}
