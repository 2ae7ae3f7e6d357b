//! Time as the rules see it. It is always an argument, and never read here.

use std::ops::{Add, Sub};
use std::time::Duration;

/// A reading of the room's clock: how long that has run since the server started.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct RoomTime(pub Duration);

impl Add<Duration> for RoomTime {
    type Output = Self;

    fn add(self, wait: Duration) -> Self {
        Self(self.0 + wait)
    }
}

/// The time from one reading to another, which is none if the other is the later.
impl Sub for RoomTime {
    type Output = Duration;

    fn sub(self, earlier: Self) -> Duration {
        self.0.saturating_sub(earlier.0)
    }
}

/// A wait as a player is told it: in whole seconds, rounded up so that it is never too short.
pub fn whole_seconds(wait: Duration) -> u32 {
    u32::try_from(wait.as_millis().div_ceil(1000)).unwrap_or(u32::MAX)
}
