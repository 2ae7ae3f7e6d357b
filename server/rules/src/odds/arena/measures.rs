//! The figures by which bots are ranked, in the arena and on a ladder alike.

use parlor_protocol::{BotFigures, Percent};
use serde::{Deserialize, Serialize};

use super::leak::Leak;

/// How a policy does against the built-in ones, if a coin decides who starts. A ladder stores it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Measures {
    /// It is a half at most.
    pub against_perfect: f64,
    pub against_hold10: f64,
    pub against_hold20: f64,
    /// The positions where it gives away most to perfect play, the worst first.
    pub leaks: Vec<Leak>,
}

impl Measures {
    /// `rivals` has its chance against each of the others. With none, it is level with itself.
    pub fn among(&self, rivals: impl Iterator<Item = f64>) -> BotFigures {
        let shortfall = (0.5 - self.against_perfect).max(0.0);
        BotFigures {
            against_others: mean_chance(rivals),
            against_perfect: Percent(self.against_perfect),
            distance: Percent(if self.leaks.is_empty() { 0.0 } else { shortfall }),
            against_hold10: Percent(self.against_hold10),
            against_hold20: Percent(self.against_hold20),
            beats_hold20: Percent(self.against_hold20).against_even().is_gt(),
        }
    }
}

/// With none, it is even.
pub fn mean_chance(chances: impl Iterator<Item = f64>) -> Percent {
    let (sum, count) = chances.fold((0.0, 0), |(sum, count), chance| (sum + chance, count + 1));
    Percent(if count == 0 { 0.5 } else { sum / f64::from(count) })
}

/// One side's chance if a coin decides who starts, given each side's chance when it does start.
pub fn after_a_toss(ours: f64, theirs: f64) -> f64 {
    (ours + 1.0 - theirs) / 2.0
}

/// The highest score is first, and equals share a rank.
pub fn ranks(scores: &[f64]) -> Vec<usize> {
    let rank = |own| 1 + scores.iter().filter(|&&other| other > own + Percent::LEVEL).count();
    scores.iter().copied().map(rank).collect()
}
