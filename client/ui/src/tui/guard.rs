//! Debouncing, so that one press makes one move.
//!
//! The next question takes the same keys as the last. Without this, a key that bounces or is held
//! would answer one that the person has not seen.

use std::time::Duration;

use crossterm::event::KeyCode;
use tokio::time::Instant;

/// Longer than a double press, and shorter than the half second between two rolls made on purpose.
const ONE_GESTURE: Duration = Duration::from_millis(400);
/// No one reacts sooner than this, so an earlier press was meant for what was there before.
const TIME_TO_SEE: Duration = Duration::from_millis(200);
/// A key that is held down repeats faster than this, and a finger does not.
const KEY_REPEAT: Duration = Duration::from_millis(100);

/// Decides whether a key press was meant for what is on the screen.
pub(super) struct PressGuard {
    /// The latest key, and when it came.
    last_key: Option<(KeyCode, Instant)>,
    /// Until when a second press is part of the same gesture as the last that acted.
    gesture_ends: Instant,
    /// From when the open question takes an answer.
    seen_by: Instant,
}

/// What a key would do, as far as the guard cares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stakes {
    /// It types, scrolls or steps, which is meant to repeat.
    Repeatable,
    /// It opens, closes or sends something of the person's own making.
    Once,
    /// It answers whatever is on the screen.
    Answers,
}

impl PressGuard {
    pub(super) fn new(now: Instant) -> Self {
        Self { last_key: None, gesture_ends: now, seen_by: now }
    }

    /// Notes that another question, or another screen, is being shown.
    pub(super) fn show_anew(&mut self, now: Instant) {
        self.seen_by = self.gesture_ends.max(now + TIME_TO_SEE);
    }

    /// Whether to act on a key. One that is refused does not make the wait any longer.
    pub(super) fn admits(&mut self, key: KeyCode, stakes: Stakes, now: Instant) -> bool {
        let is_repeat = (self.last_key.replace((key, now)))
            .is_some_and(|(last, at)| last == key && now < self.gesture_ends.max(at + KEY_REPEAT));
        let is_admitted = match stakes {
            Stakes::Repeatable => return true,
            Stakes::Once => !is_repeat,
            Stakes::Answers => !is_repeat && now >= self.seen_by,
        };
        if is_admitted {
            self.gesture_ends = now + ONE_GESTURE;
        }
        is_admitted
    }

    /// From when any key would be admitted.
    #[cfg(test)]
    pub(super) fn ready_at(&self) -> Instant {
        self.gesture_ends.max(self.seen_by)
    }
}
