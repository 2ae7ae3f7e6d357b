use std::cmp::Ordering;
use std::fmt;

use serde::{Deserialize, Serialize};

/// A chance from 0 to 1, shown as `53.06%`. Rounding never makes a sure thing of it.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Percent(pub f64);

impl Percent {
    /// Figures that should be equal can differ by this much, through rounding alone.
    pub const LEVEL: f64 = 1e-12;

    /// Whether it is better than an even chance, or worse.
    pub fn against_even(self) -> Ordering {
        if (self.0 - 0.5).abs() <= Self::LEVEL { Ordering::Equal } else { self.0.total_cmp(&0.5) }
    }
}

/// Two are equal if they have the same bits, so that a message is equal to its copy.
impl PartialEq for Percent {
    fn eq(&self, other: &Self) -> bool {
        self.0.to_bits() == other.0.to_bits()
    }
}

impl Eq for Percent {}

impl fmt::Display for Percent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match format!("{:.2}%", 100.0 * self.0).as_str() {
            "0.00%" if self.0 > 0.0 => f.pad("<0.01%"),
            "100.00%" if self.0 < 1.0 => f.pad(">99.99%"),
            rounded => f.pad(rounded),
        }
    }
}
