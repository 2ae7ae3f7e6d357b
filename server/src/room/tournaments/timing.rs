//! How long a tournament waits for its players.

use std::time::Duration;

/// Between rounds: time to read the last result and the standings.
pub(super) const BREAK: Duration = Duration::from_secs(10);
/// Time to finish a hand elsewhere or to unlock a phone, and no more than a class will wait.
pub(super) const TIME_TO_SHOW_UP: Duration = Duration::from_secs(60);
