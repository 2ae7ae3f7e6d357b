use std::fmt;

use serde::{Serialize, Serializer};
use ts_rs::TS;

/// A place in an order. It is shown, in JSON too, as `1st` or `12th`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, TS)]
#[ts(type = "string")]
pub struct Ordinal(pub usize);

impl fmt::Display for Ordinal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ending = match (self.0 % 100, self.0 % 10) {
            (11..=13, _) => "th",
            (_, 1) => "st",
            (_, 2) => "nd",
            (_, 3) => "rd",
            _ => "th",
        };
        f.pad(&format!("{}{ending}", self.0))
    }
}

impl Serialize for Ordinal {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_teens_are_not_like_other_ordinals() {
        let told = [1, 2, 3, 4, 11, 13, 21, 112].map(|number| Ordinal(number).to_string());
        assert_eq!(told, ["1st", "2nd", "3rd", "4th", "11th", "13th", "21st", "112th"]);
    }
}
