use std::fmt;
use std::time::Duration;

/// The time that is left for an answer. `Display` gives minutes and seconds.
#[derive(Clone, Copy)]
pub(super) struct Clock {
    seconds: u64,
}

impl Clock {
    pub(super) fn of(seconds_left: Option<u32>, since_asked: Duration) -> Option<Self> {
        Some(Self { seconds: u64::from(seconds_left?).saturating_sub(since_asked.as_secs()) })
    }

    pub(super) fn is_running_out(self) -> bool {
        self.seconds <= 10
    }
}

impl fmt::Display for Clock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{:02}", self.seconds / 60, self.seconds % 60)
    }
}
