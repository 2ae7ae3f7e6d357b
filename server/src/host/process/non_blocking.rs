//! Output that never holds up play, though a pipe is full or a Windows console has text selected.

use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;
use std::{mem, thread};

use parking_lot::{Condvar, Mutex};

use crate::limits::UNWRITTEN_LOG;
use crate::room::LOST_LOG_LINES;

/// A reader who is there at all takes what is left in less than this.
const TIME_TO_DRAIN: Duration = Duration::from_secs(1);

/// Takes each line of a log at once, and writes it on a thread of its own. Clones share the queue.
///
/// A line that finds the queue full, or cannot be written, is lost and counted.
#[derive(Clone)]
pub struct NonBlocking(Arc<Queue>);

#[derive(Default)]
struct Queue {
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    waiting: Vec<u8>,
    is_writing: bool,
    /// Lost since the log last said so.
    lost: usize,
}

impl NonBlocking {
    pub fn start(output: impl Write + Send + 'static) -> io::Result<Self> {
        let log = Self(Arc::default());
        let queue = Arc::clone(&log.0);
        thread::Builder::new().name("log".to_owned()).spawn(move || queue.write_to(output))?;
        Ok(log)
    }

    /// Gives the last lines a moment to be written, as the program ends.
    pub fn drain(&self) {
        let is_busy = |state: &mut State| state.is_writing || !state.waiting.is_empty();
        self.0.changed.wait_while_for(&mut self.0.state.lock(), is_busy, TIME_TO_DRAIN);
    }
}

impl Write for NonBlocking {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        let mut state = self.0.state.lock();
        if state.waiting.len() + line.len() <= UNWRITTEN_LOG {
            state.waiting.extend_from_slice(line);
            self.0.changed.notify_all();
        } else {
            state.lose(line);
        }
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Queue {
    fn write_to(&self, mut output: impl Write) {
        loop {
            let lines = self.take_waiting();
            if output.write_all(&lines).is_err() {
                self.state.lock().lose(&lines);
                continue;
            }
            let lost = self.state.lock().take_lost();
            if lost > 0 {
                tracing::warn!(lost, "lines of this log were lost while no one read it");
            }
        }
    }

    fn take_waiting(&self) -> Vec<u8> {
        let mut state = self.state.lock();
        state.is_writing = false;
        self.changed.notify_all();
        self.changed.wait_while(&mut state, |state| state.waiting.is_empty());
        state.is_writing = true;
        mem::take(&mut state.waiting)
    }
}

impl State {
    /// It waits for the queue to have room, or the line that tells of the loss would be lost too.
    fn take_lost(&mut self) -> usize {
        if self.waiting.len() < UNWRITTEN_LOG / 2 { mem::take(&mut self.lost) } else { 0 }
    }

    fn lose(&mut self, lines: &[u8]) {
        let count = lines.iter().filter(|&&byte| byte == b'\n').count();
        self.lost += count;
        LOST_LOG_LINES.fetch_add(count, Relaxed);
    }
}
