//! The version gate: what may be sent to a peer that is older than this release.
//!
//! bincode cannot skip what it does not know, so one unknown variant would end an older peer's
//! connection. Both ends keep the [`Version`] that the greeting agreed, and pass all that they
//! send through it. Enums only grow at their ends, so a version is a count of variants for each,
//! and a variant that is added today is held back with no further word from whoever adds it.

mod gate;
mod released;
mod scan;
#[cfg(test)]
mod tests;

pub use gate::{Gated, too_old};
use serde::Serialize;

/// A protocol version that both ends of a connection speak.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Version(Option<&'static scan::Vocabulary>);

impl Version {
    /// The number of the first release's version.
    pub const OLDEST: u16 = 1;
    /// The number of the version that this source speaks, which no earlier release does.
    pub const NEWEST: u16 = released::VERSIONS.len() as u16 + 1;
    /// The version that knows everything in this source.
    pub const CURRENT: Self = Self(None);

    /// A made-up version, for tests of the gate: no released one lacks a game.
    pub const WITHOUT_CRAPS: Self = Self(Some(&scan::Vocabulary(&[("GameSettings", 2)])));

    /// The version with this number. A peer that claims a later one knows all that this source does.
    pub fn numbered(number: u16) -> Self {
        Self(released::VERSIONS.get(usize::from(number.saturating_sub(Self::OLDEST))))
    }

    /// Whether a peer of this version can decode `value`.
    pub fn knows<T: Serialize + ?Sized>(self, value: &T) -> bool {
        self.0.is_none_or(|vocabulary| vocabulary.covers(value))
    }
}
