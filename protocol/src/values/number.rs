//! Whole numbers with a range.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

macro_rules! ranged {
    ($(#[$doc:meta])* $name:ident($int:ty) in $min:literal..=$max:literal, $what:literal) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
        #[serde(try_from = "u64")]
        pub struct $name($int);

        impl $name {
            pub const MIN: Self = Self($min);
            pub const MAX: Self = Self($max);
            const OUT_OF_RANGE: OutOfRange = OutOfRange { what: $what, min: $min, max: $max };

            /// The nearest value in range.
            pub const fn clamped(number: $int) -> Self {
                match number {
                    $min..=$max => Self(number),
                    0 => Self::MIN,
                    _ => Self::MAX,
                }
            }

            pub const fn get(self) -> $int {
                self.0
            }
        }

        impl TryFrom<u64> for $name {
            type Error = OutOfRange;

            fn try_from(number: u64) -> Result<Self, OutOfRange> {
                match <$int>::try_from(number) {
                    Ok(number @ $min..=$max) => Ok(Self(number)),
                    _ => Err(Self::OUT_OF_RANGE),
                }
            }
        }

        impl std::str::FromStr for $name {
            type Err = OutOfRange;

            fn from_str(typed: &str) -> Result<Self, OutOfRange> {
                let number = super::text::tidy(typed).replace(",000", "000").parse::<u64>();
                Self::try_from(number.map_err(|_| Self::OUT_OF_RANGE)?)
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                self.0.fmt(f)
            }
        }
    };
}

ranged! {
    /// A TwentyOne card.
    Card(u16) in 1..=11, "A card"
}

ranged! {
    /// The face that a die shows.
    Die(u16) in 1..=6, "A die"
}

ranged! {
    /// The score that wins a game of Pig.
    Target(u16) in 1..=1000, "The target"
}

ranged! {
    /// How many people a table seats.
    SeatCount(u16) in 1..=4, "The number of seats"
}

ranged! {
    /// How many rounds a tournament or a game of Greedy Pig has.
    Rounds(u16) in 1..=20, "The number of rounds"
}

ranged! {
    /// How many rounds a TwentyOne match has.
    MatchRounds(u16) in 1..=50, "The number of rounds"
}

ranged! {
    /// How long a timed tournament lasts.
    Minutes(u16) in 1..=60, "The number of minutes"
}

impl MatchRounds {
    /// The length of a match for someone who does not choose one.
    pub const USUAL: Self = Self(8);
}

impl Target {
    /// The highest target with exact odds.
    pub(crate) const HIGHEST_SOLVED: Self = Self(200);
}

/// A number outside its range, or text that is no number at all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{what} must be a whole number from {min} to {max}.")]
pub struct OutOfRange {
    what: &'static str,
    min: u16,
    max: u16,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_target_is_read_as_typed() {
        assert_eq!(" 20\r".parse(), Ok(Target(20)));
        assert_eq!("1,000".parse(), Ok(Target::MAX));
        for typed in ["0", "1001", "-1", "2.5", "ten", "", "65556"] {
            let refusal = typed.parse::<Target>().unwrap_err().to_string();
            assert_eq!(refusal, "The target must be a whole number from 1 to 1000.");
        }
    }
}
