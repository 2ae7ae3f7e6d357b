use std::io::{self, BufRead, Read};
use std::thread;

use tokio::sync::mpsc;

/// Standard input, a line at a time, with a look at the next line before it is taken.
pub(super) struct Keyboard {
    lines: mpsc::Receiver<String>,
    /// Each of these has one line read.
    orders: mpsc::UnboundedSender<()>,
    reading: bool,
    next: Next,
}

pub(super) enum Next {
    NotYet,
    Line(String),
    End,
}

/// No answer comes near this. The rest of a longer line is dropped, so that memory is bounded.
const LONGEST_LINE: u64 = 16 * 1024;

impl Keyboard {
    /// A read of standard input cannot be cancelled, so it has a thread that no one waits for.
    pub(super) fn start() -> Self {
        let (sender, lines) = mpsc::channel(1);
        let (orders, mut ordered) = mpsc::unbounded_channel();
        thread::spawn(move || {
            let mut input = io::stdin().lock();
            while ordered.blocking_recv().is_some()
                && let Some(line) = read_line(&mut input)
                && sender.blocking_send(line).is_ok()
            {}
        });
        Self { lines, orders, reading: false, next: Next::NotYet }
    }

    pub(super) fn next(&self) -> &Next {
        &self.next
    }

    pub(super) fn take(&mut self) -> String {
        match std::mem::replace(&mut self.next, Next::NotYet) {
            Next::Line(line) => line,
            Next::NotYet | Next::End => String::new(),
        }
    }

    /// Waits until there is something new to look at. It is safe to cancel.
    pub(super) async fn wait(&mut self) {
        match self.next {
            Next::NotYet => {
                self.reading = self.reading || self.orders.send(()).is_ok();
                self.next = self.lines.recv().await.map_or(Next::End, Next::Line);
                self.reading = false;
            }
            Next::Line(_) | Next::End => std::future::pending().await,
        }
    }
}

fn read_line(input: &mut impl BufRead) -> Option<String> {
    let mut line = Vec::new();
    input.take(LONGEST_LINE).read_until(b'\n', &mut line).ok().filter(|&length| length > 0)?;
    if line.len() as u64 == LONGEST_LINE && !line.ends_with(b"\n") {
        input.skip_until(b'\n').ok()?;
    }
    Some(String::from_utf8_lossy(&line).trim_end_matches(['\r', '\n']).to_owned())
}
