//! Signals that end the program even while it is stuck in printing, as behind a full pipe.

use std::sync::{Arc, OnceLock};
use std::time::Duration;
use std::{io, process};

use parlor_core::Failure;
use parlor_server::host::{RunningRoom, Stop, StopSignals};
use tokio::sync::mpsc;
use tokio::time::sleep;

use super::host;

/// A program that can print takes a signal at once, and has ended well within this.
const TIME_TO_HEED: Duration = Duration::from_secs(3);

/// They are watched on another thread than the one that prints.
pub(crate) struct Signals {
    waiting: mpsc::Receiver<Stop>,
    /// The room that stops with the program.
    pub(super) hosted: Arc<OnceLock<RunningRoom>>,
}

impl Signals {
    pub(crate) fn catch() -> io::Result<Self> {
        let (mut signals, (sender, waiting)) = (StopSignals::catch()?, mpsc::channel(1));
        let hosted = Arc::new(OnceLock::new());
        let room = Arc::clone(&hosted);
        tokio::spawn(async move {
            loop {
                let stop = signals.next().await;
                if let Err(mpsc::error::TrySendError::Closed(_)) = sender.try_send(stop) {
                    return;
                }
                tokio::spawn(enforce(stop, sender.clone(), Arc::clone(&room)));
            }
        });
        Ok(Self { waiting, hosted })
    }

    /// Waits for the next one. It is safe to cancel.
    pub(super) async fn next(&mut self) -> Stop {
        self.waiting.recv().await.unwrap_or(Stop::Forced)
    }

    /// Does `work`, unless a signal comes first. Then the work is dropped, and `stopped` is the failure.
    pub(crate) async fn race<T>(
        &mut self,
        work: impl Future<Output = Result<T, Failure>>,
        stopped: &str,
    ) -> Result<T, Failure> {
        tokio::select! {
            done = work => done,
            _ = self.next() => Err(stopped.into()),
        }
    }
}

/// Ctrl-C may be answered with a question, so it only has to be taken.
async fn enforce(stop: Stop, waiting: mpsc::Sender<Stop>, hosted: Arc<OnceLock<RunningRoom>>) {
    sleep(TIME_TO_HEED).await;
    if stop == Stop::Asked && waiting.capacity() > 0 {
        return;
    }
    let has_stopped_a_room = match hosted.get() {
        Some(room) => host::stop(room).await,
        None => false,
    };
    let _ = crossterm::terminal::disable_raw_mode();
    process::exit(if has_stopped_a_room { 0 } else { 1 });
}
