//! Noticing that the server has not been running, as when its laptop's lid was closed.
//!
//! No system tells a program of that in a portable way. So the time is read twice a second, and a
//! much longer gap between two readings is a pause.

use std::mem;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::time::{Instant, sleep};
use tracing::info;

use super::lobby::Lobby;

const READ_EVERY: Duration = Duration::from_millis(500);
/// A busy computer can be late by less than this.
const SHORTEST_PAUSE: Duration = Duration::from_secs(2);

/// Counts the server's pauses. Whatever waits on players starts afresh when the count has changed.
#[derive(Debug)]
pub(super) struct PauseDetector(Mutex<State>);

#[derive(Debug)]
struct State {
    latest: Reading,
    count: PauseCount,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct PauseCount(u32);

/// The runtime's clock goes on while a process is stopped. On Linux and macOS it stands still while
/// the computer sleeps, and then only the difference between the other two shows the pause.
#[derive(Clone, Copy, Debug)]
struct Reading {
    runtime: Instant,
    awake: std::time::Instant,
    awake_or_asleep: boot_time::Instant,
}

impl PauseDetector {
    pub(super) fn new() -> Self {
        Self(Mutex::new(State { latest: Reading::now(), count: PauseCount(0) }))
    }

    /// The pauses up to this very moment. On waking, any task may be the first to run.
    pub(super) fn count(&self) -> PauseCount {
        let mut state = self.0.lock();
        let earlier = mem::replace(&mut state.latest, Reading::now());
        let gap = state.latest.since(earlier);
        if gap >= SHORTEST_PAUSE {
            info!(seconds = gap.as_secs(), "the server was paused, so its clocks start afresh");
            state.count.0 += 1;
        }
        state.count
    }

    /// Whether there has been a pause since `known`, which is brought up to date.
    pub(super) fn has_paused_since(&self, known: &mut PauseCount) -> bool {
        mem::replace(known, self.count()) != *known
    }

    /// Keeps reading the time, and tells every table of each pause.
    pub(super) async fn watch(self: Arc<Self>, lobby: Arc<Lobby>) {
        let mut told = self.count();
        loop {
            sleep(READ_EVERY).await;
            if self.has_paused_since(&mut told) {
                lobby.wake_tables();
            }
        }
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
