use std::fmt;

/// A chance from 0 to 1, shown as `53.06%`. Rounding never makes a sure thing of it.
#[derive(Clone, Copy, Debug)]
pub struct Percent(pub f64);

impl fmt::Display for Percent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match format!("{:.2}%", 100.0 * self.0).as_str() {
            "0.00%" if self.0 > 0.0 => f.pad("<0.01%"),
            "100.00%" if self.0 < 1.0 => f.pad(">99.99%"),
            rounded => f.pad(rounded),
        }
    }
}
