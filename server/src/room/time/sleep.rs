//! Noticing that the server has not been running, as when its laptop's lid was closed.
//!
//! No system tells a program of that in a portable way. So the time is read twice a second, and a
//! much longer gap between two readings is a sleep.

use std::mem;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::time::{Instant, sleep};
use tracing::info;

const READ_EVERY: Duration = Duration::from_millis(500);
/// A busy computer can be late by less than this.
const SHORTEST_SLEEP: Duration = Duration::from_secs(2);

/// Counts the server's sleeps.
#[derive(Debug)]
pub(crate) struct SleepDetector(Mutex<State>);

#[derive(Debug)]
struct State {
    latest: Reading,
    count: SleepCount,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SleepCount(u32);

/// The runtime's clock goes on while a process is stopped. On Linux and macOS it stands still while
/// the computer sleeps, and then only the difference between the other two shows it.
#[derive(Clone, Copy, Debug)]
struct Reading {
    runtime: Instant,
    awake: std::time::Instant,
    awake_or_asleep: boot_time::Instant,
}

impl SleepDetector {
    pub(crate) fn new() -> Self {
        Self(Mutex::new(State { latest: Reading::now(), count: SleepCount(0) }))
    }

    /// The sleeps up to this very moment. On waking, any task may be the first to run.
    pub(crate) fn count(&self) -> SleepCount {
        let mut state = self.0.lock();
        let earlier = mem::replace(&mut state.latest, Reading::now());
        let gap = state.latest.since(earlier);
        if gap >= SHORTEST_SLEEP {
            info!(
                seconds = gap.as_secs(),
                "the server was not running, so its clocks start afresh"
            );
            state.count.0 += 1;
        }
        state.count
    }

    /// Keeps reading the time, until the count is no longer `known`.
    pub(crate) async fn next_after(&self, known: SleepCount) -> SleepCount {
        while self.count() == known {
            sleep(READ_EVERY).await;
        }
        self.count()
    }
}

impl Reading {
    fn now() -> Self {
        Self {
            runtime: Instant::now(),
            awake: std::time::Instant::now(),
            awake_or_asleep: boot_time::Instant::now(),
        }
    }

    fn since(self, earlier: Self) -> Duration {
        let in_all = self.awake_or_asleep - earlier.awake_or_asleep;
        (self.runtime - earlier.runtime) + in_all.saturating_sub(self.awake - earlier.awake)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sleep_is_seen_though_the_runtimes_clock_stood_still() {
        let (before, nap) = (Reading::now(), Duration::from_secs(65));
        let after = Reading { awake_or_asleep: before.awake_or_asleep + nap, ..before };
        assert_eq!(after.since(before), nap);
    }
}
