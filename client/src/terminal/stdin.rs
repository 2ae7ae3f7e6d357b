use std::io::{self, BufRead, Read};
use std::thread;

use parlor_ui::plain::LONGEST_LINE;
use tokio::sync::mpsc;

/// Standard input, a line at a time. None is read before it is asked for.
pub(super) struct StdinLines {
    lines: mpsc::Receiver<String>,
    /// Each of these has one line read.
    requests: mpsc::UnboundedSender<()>,
    is_reading: bool,
}

impl StdinLines {
    /// A read of standard input cannot be cancelled, so it has a thread that no one waits for.
    pub(super) fn start() -> Self {
        let (sender, lines) = mpsc::channel(1);
        let (requests, mut requested) = mpsc::unbounded_channel();
        thread::spawn(move || {
            let mut input = io::stdin().lock();
            while requested.blocking_recv().is_some()
                && let Some(line) = read_line(&mut input)
                && sender.blocking_send(line).is_ok()
            {}
        });
        Self { lines, requests, is_reading: false }
    }

    /// It is safe to cancel: the next call gets the line.
    pub(super) async fn next(&mut self) -> Option<String> {
        self.is_reading = self.is_reading || self.requests.send(()).is_ok();
        let line = self.lines.recv().await;
        self.is_reading = false;
        line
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
