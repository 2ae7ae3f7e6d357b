//! What this process's terminal sends, until the terminal is closed.

use std::io::{self, IsTerminal};
use std::thread;
use std::time::Duration;

use crossterm::event::{self, Event};
use tokio::sync::mpsc;
use tokio::time::{Interval, MissedTickBehavior, interval};

/// A closed terminal may send no signal, and macOS cannot wait on one for its hang-up.
const CHECK_EVERY: Duration = Duration::from_secs(1);

/// Keys, pastes and resizes.
///
/// crossterm reads a closed terminal for ever, even in its `EventStream`. So it has a thread that
/// no one waits for, and the closing is noticed here.
pub(super) struct Events {
    events: mpsc::Receiver<Event>,
    checks: Interval,
}

impl Events {
    pub(super) fn start() -> Self {
        let (sender, events) = mpsc::channel(1);
        thread::spawn(move || {
            while let Ok(event) = event::read()
                && sender.blocking_send(event).is_ok()
            {}
        });
        let mut checks = interval(CHECK_EVERY);
        checks.set_missed_tick_behavior(MissedTickBehavior::Delay);
        Self { events, checks }
    }

    /// Gives nothing once the terminal has closed. It is safe to cancel.
    pub(super) async fn next(&mut self) -> Option<Event> {
        while io::stdin().is_terminal() {
            tokio::select! {
                event = self.events.recv() => return event,
                _ = self.checks.tick() => {}
            }
        }
        None
    }
}
