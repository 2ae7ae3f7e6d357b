//! The date, such as a result is stored with. No deadline goes by it.

use std::time::{SystemTime, UNIX_EPOCH};

use parlor_protocol::UnixTime;
use tokio::time::Instant;

/// The computer's clock, except that it is never earlier than the start plus the time since.
///
/// A result that was dated too early would drop out of the day's standings. One that is dated too
/// late still counts in them.
pub(super) struct WallClock {
    read: fn() -> SystemTime,
    start: (SystemTime, Instant),
}

impl WallClock {
    pub(super) fn new(read: fn() -> SystemTime) -> Self {
        Self { read, start: (read(), Instant::now()) }
    }

    pub(super) fn now(&self) -> UnixTime {
        let (date, instant) = self.start;
        let now = (self.read)().max(date + instant.elapsed());
        now.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs().cast_signed()
    }
}
