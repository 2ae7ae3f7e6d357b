//! The one clock that tables, tournaments and Greedy Pig read.

use std::time::{Duration, SystemTime};

use parking_lot::Mutex;
use parlor_protocol::UnixTime;
use parlor_rules::RoomTime;
use tokio::sync::Notify;
use tokio::time::Instant;

use super::sleep::{SleepCount, SleepDetector};
use super::wall_clock::WallClock;

/// Time to look at the screen again.
const LEAST_TIME_AFTER_A_STOP: Duration = Duration::from_secs(5);

/// While it is stopped, no question, seat or tournament round runs out of time.
///
/// What guards the server, such as a rate limit or a heartbeat, goes by real time instead.
pub(crate) struct RoomClock {
    state: Mutex<State>,
    changed: Notify,
    sleep_detector: SleepDetector,
    wall_clock: WallClock,
}

#[derive(Clone, Copy)]
enum State {
    /// `zero` is when it would have started, had it never been stopped.
    Running {
        zero: Instant,
        restarted_at: Option<RoomTime>,
    },
    Stopped {
        at: RoomTime,
    },
}

impl RoomClock {
    pub(crate) fn new(read_the_date: fn() -> SystemTime) -> Self {
        Self {
            state: Mutex::new(State::Running { zero: Instant::now(), restarted_at: None }),
            changed: Notify::new(),
            sleep_detector: SleepDetector::new(),
            wall_clock: WallClock::new(read_the_date),
        }
    }

    /// It goes on from where it stopped.
    pub(crate) fn set_stopped(&self, is_stopped: bool) {
        let mut state = self.state.lock();
        *state = match (*state, is_stopped) {
            (State::Running { .. }, true) => State::Stopped { at: state.now() },
            (State::Stopped { at }, false) => {
                State::Running { zero: Instant::now() - at.0, restarted_at: Some(at) }
            }
            _ => return,
        };
        self.changed.notify_one();
    }

    pub(crate) fn is_stopped(&self) -> bool {
        matches!(*self.state.lock(), State::Stopped { .. })
    }

    /// Whether it is stopped, or has been within so long.
    pub(crate) fn was_stopped_within(&self, time: Duration) -> bool {
        match *self.state.lock() {
            state @ State::Running { restarted_at, .. } => {
                restarted_at.is_some_and(|at| state.now() < at + time)
            }
            State::Stopped { .. } => true,
        }
    }

    /// When a deadline really falls, since none does just after a stop.
    pub(crate) fn allowing_for_stops(&self, deadline: RoomTime) -> RoomTime {
        self.state.lock().allowing_for_stops(deadline)
    }

    pub(crate) fn now(&self) -> RoomTime {
        self.state.lock().now()
    }

    /// When a deadline falls, for setting a timer. While it is stopped, that is never.
    pub(crate) fn instant_of(&self, deadline: RoomTime) -> Option<Instant> {
        match *self.state.lock() {
            state @ State::Running { zero, .. } => {
                Some(zero + state.allowing_for_stops(deadline).0)
            }
            State::Stopped { .. } => None,
        }
    }

    pub(crate) fn has_reached(&self, time: RoomTime) -> bool {
        self.instant_of(time).is_some_and(|instant| instant <= Instant::now())
    }

    /// The date to store with a result. Stopping the clock does not stop this.
    pub(crate) fn date(&self) -> UnixTime {
        self.wall_clock.now()
    }

    /// Whatever waits on players starts afresh when this has changed.
    pub(crate) fn sleeps(&self) -> SleepCount {
        self.sleep_detector.count()
    }

    /// Calls `reset_timers` whenever the clock has been stopped or restarted, or the server has slept.
    pub(crate) async fn watch(&self, reset_timers: impl Fn()) {
        let mut known = self.sleeps();
        loop {
            tokio::select! {
                biased;
                () = self.changed.notified() => {}
                count = self.sleep_detector.next_after(known) => known = count,
            }
            reset_timers();
        }
    }
}

impl State {
    fn now(self) -> RoomTime {
        match self {
            Self::Running { zero, .. } => RoomTime(zero.elapsed()),
            Self::Stopped { at } => at,
        }
    }

    fn allowing_for_stops(self, deadline: RoomTime) -> RoomTime {
        match self {
            Self::Running { restarted_at: None, .. } => deadline,
            Self::Running { restarted_at: Some(at), .. } | Self::Stopped { at } => {
                deadline.max(at + LEAST_TIME_AFTER_A_STOP)
            }
        }
    }
}
