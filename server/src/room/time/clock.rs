//! The one clock that tables and tournaments read.

use std::time::SystemTime;

use parking_lot::Mutex;
use parlor_protocol::UnixTime;
use parlor_rules::RoomTime;
use tokio::sync::Notify;
use tokio::time::Instant;

use super::sleep::{SleepCount, SleepDetector};
use super::wall_clock::WallClock;

/// While it is stopped, no question, seat or tournament round runs out of time.
///
/// What guards the server, such as a rate limit or a heartbeat, goes by real time instead.
pub struct RoomClock {
    state: Mutex<State>,
    restarted: Notify,
    sleep_detector: SleepDetector,
    wall_clock: WallClock,
}

#[derive(Clone, Copy)]
enum State {
    /// `zero` is when it would have started, had it never been stopped.
    Running {
        zero: Instant,
    },
    Stopped {
        at: RoomTime,
    },
}

impl RoomClock {
    pub(crate) fn new(read_the_date: fn() -> SystemTime) -> Self {
        Self {
            state: Mutex::new(State::Running { zero: Instant::now() }),
            restarted: Notify::new(),
            sleep_detector: SleepDetector::new(),
            wall_clock: WallClock::new(read_the_date),
        }
    }

    pub fn stop(&self) {
        let mut state = self.state.lock();
        *state = State::Stopped { at: state.now() };
    }

    /// Goes on from where it stopped.
    pub fn start(&self) {
        let mut state = self.state.lock();
        if let State::Stopped { at } = *state {
            *state = State::Running { zero: Instant::now() - at.0 };
            self.restarted.notify_one();
        }
    }

    pub(crate) fn now(&self) -> RoomTime {
        self.state.lock().now()
    }

    /// When it will read `time`, for setting a timer. While it is stopped, that is never.
    pub(crate) fn instant_of(&self, time: RoomTime) -> Option<Instant> {
        match *self.state.lock() {
            State::Running { zero } => Some(zero + time.0),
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

    /// Calls `reset_timers` whenever the clock has been restarted, or the server has slept.
    pub(crate) async fn watch(&self, reset_timers: impl Fn()) {
        let mut known = self.sleeps();
        loop {
            tokio::select! {
                biased;
                () = self.restarted.notified() => {}
                count = self.sleep_detector.next_after(known) => known = count,
            }
            reset_timers();
        }
    }
}

impl State {
    fn now(self) -> RoomTime {
        match self {
            Self::Running { zero } => RoomTime(zero.elapsed()),
            Self::Stopped { at } => at,
        }
    }
}
