mod amount;

use std::fmt;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// Play money in whole cents, shown as `$1,234.50`.
///
/// Sums saturate. Play cannot come near the limit, and a peer's numbers must not cause a panic.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS,
)]
pub struct Money(u64);

impl Money {
    /// $0.00.
    pub const ZERO: Self = Self(0);

    /// So many cents.
    pub const fn from_cents(cents: u64) -> Self {
        Self(cents)
    }

    /// The amount in cents.
    pub const fn cents(self) -> u64 {
        self.0
    }

    /// For where there is little room: `$1,234.50`, but `$20` for `$20.00`.
    pub fn in_brief(self) -> String {
        self.to_string().trim_end_matches(".00").to_owned()
    }

    /// This much after a gain or a loss.
    pub const fn plus(self, change: Net) -> Self {
        Self(self.0.saturating_add_signed(change.0))
    }

    /// The gain or loss that leads from `start` to this much.
    pub fn since(self, start: Self) -> Net {
        let signed = |money: Self| i64::try_from(money.0).unwrap_or(i64::MAX);
        Net(signed(self) - signed(start))
    }
}

impl fmt::Display for Money {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut dollars = (self.0 / 100).to_string();
        for comma in (1..dollars.len()).rev().skip(2).step_by(3) {
            dollars.insert(comma, ',');
        }
        f.pad(&format!("${dollars}.{:02}", self.0 % 100))
    }
}

/// A bet or a starting bank: from $0.01 to $1,000,000.00. Parse one from what a person typed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(try_from = "u64")]
pub struct Stake(u64);

impl Stake {
    /// $0.01.
    pub const MIN: Self = Self(1);
    /// $1,000,000.00.
    pub const MAX: Self = Self(100_000_000);

    /// The nearest amount in range.
    pub const fn clamped(money: Money) -> Self {
        match money.0 {
            0 => Self::MIN,
            cents if cents > Self::MAX.0 => Self::MAX,
            cents => Self(cents),
        }
    }

    /// The same amount, as it lies in a bank.
    pub const fn money(self) -> Money {
        Money(self.0)
    }

    /// What winning it comes to.
    pub const fn gained(self) -> Net {
        Net(self.0.cast_signed())
    }

    /// What losing it comes to.
    pub const fn lost(self) -> Net {
        Net(-self.0.cast_signed())
    }
}

impl TryFrom<u64> for Stake {
    type Error = AmountError;

    fn try_from(cents: u64) -> Result<Self, AmountError> {
        match Self(cents) {
            stake if stake < Self::MIN => Err(AmountError::TooSmall),
            stake if stake > Self::MAX => Err(AmountError::TooLarge),
            stake => Ok(stake),
        }
    }
}

impl fmt::Display for Stake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.money().fmt(f)
    }
}

/// Why some text or number is not a [`Stake`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum AmountError {
    #[error("That is not an amount. Type a number such as 20 or 12.50.")]
    NotAnAmount,
    #[error("The amount must be at least {}.", Stake::MIN)]
    TooSmall,
    #[error("The amount must be at most {}.", Stake::MAX)]
    TooLarge,
    #[error("An amount has at most two decimals, as in 12.50.")]
    TooFine,
    #[error(
        "That is ambiguous, one dollar or a thousand as in 1.000. \
         Leave out the dot, or use at most two decimals."
    )]
    Ambiguous,
}

/// A gain or a loss in cents, shown as `+$10.00`, `-$10.00` or `$0.00`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Net(i64);

impl Net {
    /// Neither a gain nor a loss.
    pub const ZERO: Self = Self(0);

    /// So many cents gained, or if negative, lost.
    pub const fn from_cents(cents: i64) -> Self {
        Self(cents)
    }

    /// The gain in cents, which is negative for a loss.
    pub const fn cents(self) -> i64 {
        self.0
    }

    /// As [`Money::in_brief`].
    pub fn in_brief(self) -> String {
        self.to_string().trim_end_matches(".00").to_owned()
    }

    /// The sum, which stops at the ends of the range.
    pub const fn plus(self, change: Self) -> Self {
        Self(self.0.saturating_add(change.0))
    }
}

impl fmt::Display for Net {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = match self.0 {
            1.. => "+",
            0 => "",
            ..0 => "-",
        };
        f.pad(&format!("{sign}{}", Money(self.0.unsigned_abs())))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn money_is_shown_with_commas_and_cents() {
        let shown = [0, 5, 99_999, 123_450, 100_000_000].map(|cents| Money(cents).to_string());
        assert_eq!(shown, ["$0.00", "$0.05", "$999.99", "$1,234.50", "$1,000,000.00"]);
    }

    #[test]
    fn a_net_has_a_sign_unless_it_is_zero() {
        let shown = [1000, -1000, 0].map(|cents| Net(cents).to_string());
        assert_eq!(shown, ["+$10.00", "-$10.00", "$0.00"]);
    }
}
