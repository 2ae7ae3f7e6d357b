use std::io::{Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

/// A running program, with pipes for its keyboard and screen. It is killed when dropped.
pub struct Terminal {
    child: Child,
    keyboard: Option<Box<dyn Write + Send>>,
    output: Receiver<Vec<u8>>,
    errors: Option<JoinHandle<String>>,
    screen: Vec<u8>,
    /// How much of the screen has been looked at.
    seen: usize,
}

/// How a program exited, and all that it printed.
#[derive(Debug)]
pub struct Exit {
    /// Nothing, if a signal ended it.
    pub status: Option<i32>,
    pub output: String,
    pub errors: String,
}

/// Only a hang takes this long. No test depends on it to pass.
pub const TIMEOUT: Duration = Duration::from_secs(60);

impl Terminal {
    pub fn start(command: &mut Command) -> Self {
        Self::start_with_errors_to(command, Stdio::piped())
    }

    pub fn start_with_errors_to(command: &mut Command, errors: impl Into<Stdio>) -> Self {
        let (input, keyboard) = std::io::pipe().expect("a pipe opens");
        Self::spawn(command.stderr(errors), input.into(), Box::new(keyboard))
    }

    /// Starts a program whose input is a terminal, so that it takes a person to be there.
    #[cfg(unix)]
    pub fn start_on_tty(command: &mut Command) -> Self {
        let (keyboard, input) = pseudo_terminal();
        Self::spawn(command.stderr(Stdio::piped()), input.into(), Box::new(keyboard))
    }

    fn spawn(command: &mut Command, input: Stdio, keyboard: Box<dyn Write + Send>) -> Self {
        let piped = command.stdin(input).stdout(Stdio::piped());
        let mut child = piped.spawn().expect("the program starts");
        // The command would keep its end of the input open, and typing could then block for good.
        command.stdin(Stdio::null()).stderr(Stdio::null());
        let mut stdout = child.stdout.take().expect("output is piped");
        let (sender, output) = mpsc::channel();
        thread::spawn(move || {
            let mut chunk = [0; 4096];
            while let Ok(length @ 1..) = stdout.read(&mut chunk)
                && sender.send(chunk[..length].to_vec()).is_ok()
            {}
        });
        let errors = child.stderr.take().map(|mut stderr| {
            thread::spawn(move || {
                let mut text = String::new();
                stderr.read_to_string(&mut text).expect("errors are text");
                text
            })
        });
        Self { keyboard: Some(keyboard), child, output, errors, screen: Vec::new(), seen: 0 }
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    #[cfg(unix)]
    pub fn signal(&mut self, signal: rustix::process::Signal) -> &mut Self {
        let pid = rustix::process::Pid::from_child(&self.child);
        rustix::process::kill_process(pid, signal).expect("the program was started here");
        self
    }

    /// Types lines, written with `;` between them. They are taken as questions open.
    pub fn types(&mut self, lines: &str) -> &mut Self {
        let keyboard = self.keyboard.as_mut().expect("input has not ended");
        // A program that has already failed reads nothing, and its exit says why.
        let _ = lines.split(';').try_for_each(|line| writeln!(keyboard, "{line}"));
        self
    }

    /// Waits for a line that starts with `start`, after the last one seen. Gives the rest of it.
    #[track_caller]
    pub fn sees(&mut self, start: &str) -> String {
        let line = self.sees_any(&[start]);
        line[start.len()..].to_owned()
    }

    /// Waits for a whole line or an open question that starts in one of these ways, and gives it.
    #[track_caller]
    pub fn sees_any(&mut self, starts: &[&str]) -> String {
        let deadline = Instant::now() + TIMEOUT;
        loop {
            if let Some(line) = self.find(starts) {
                return line;
            }
            assert!(
                self.read_more(deadline),
                "ended without showing {starts:?}:\n{}",
                self.transcript()
            );
        }
    }

    /// Waits for the next line or open question. Gives nothing once the program has ended.
    #[track_caller]
    pub fn next_line(&mut self) -> Option<String> {
        let deadline = Instant::now() + TIMEOUT;
        loop {
            if let Some(line) = self.find(&[""]) {
                return Some(line);
            }
            self.read_more(deadline).then_some(())?;
        }
    }

    /// Waits to be seated, and gives the table's code.
    #[track_caller]
    pub fn table_code(&mut self) -> String {
        self.sees("Table ").split(':').next().unwrap_or_default().to_owned()
    }

    /// Ends the input, and waits for the program to exit.
    #[track_caller]
    pub fn finish(&mut self) -> Exit {
        self.keyboard = None;
        self.exits()
    }

    /// Waits for the program to exit by itself.
    #[track_caller]
    pub fn exits(&mut self) -> Exit {
        let deadline = Instant::now() + TIMEOUT;
        while self.read_more(deadline) {}
        let status = self.child.wait().expect("the program was started here").code();
        let errors = self.errors.take().and_then(|reader| reader.join().ok()).unwrap_or_default();
        Exit { status, output: String::from_utf8_lossy(&self.screen).into_owned(), errors }
    }

    /// Ends the program with no warning, as `kill -9` does.
    pub fn kill(&mut self) -> Exit {
        self.child.kill().expect("the program was started here");
        self.finish()
    }

    fn find(&mut self, starts: &[&str]) -> Option<String> {
        let mut end = self.seen;
        for line in self.screen[self.seen..].split_inclusive(|&byte| byte == b'\n') {
            end += line.len();
            let complete = line.ends_with(b"\n") || line.ends_with(b"> ");
            if complete && starts.iter().any(|start| line.starts_with(start.as_bytes())) {
                self.seen = end;
                return Some(String::from_utf8_lossy(line).trim_end_matches('\n').to_owned());
            }
        }
        None
    }

    /// Says whether there was more, and panics if the program hangs.
    #[track_caller]
    fn read_more(&mut self, deadline: Instant) -> bool {
        match self.output.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
            Ok(chunk) => self.screen.extend(chunk),
            Err(RecvTimeoutError::Disconnected) => return false,
            Err(RecvTimeoutError::Timeout) => panic!("the program hangs:\n{}", self.transcript()),
        }
        true
    }

    fn transcript(&mut self) -> String {
        let Exit { output, errors, .. } = self.kill();
        format!("{output}\n--- standard error ---\n{errors}")
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        // It may have exited already.
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

impl Exit {
    /// Checks for status 0, and for lines that start as those of `expected` do, in that order.
    #[track_caller]
    pub fn shows(&self, expected: &str) -> &Self {
        assert_eq!(self.status, Some(0), "{}\n{}", self.output, self.errors);
        let mut lines = self.output.lines();
        for start in expected.lines().map(str::trim).filter(|line| !line.is_empty()) {
            assert!(
                lines.any(|line| line.starts_with(start)),
                "no {start:?} in its place:\n{}",
                self.output
            );
        }
        self
    }

    /// Checks for status 1, and for one line on standard error that holds `reason`.
    #[track_caller]
    pub fn fails_saying(&self, reason: &str) -> &Self {
        let one_line = self.errors.lines().count() == 1 && self.errors.contains(reason);
        assert!(
            self.status == Some(1) && one_line,
            "expected a failure saying {reason:?}: {self:#?}"
        );
        self
    }
}

/// A new terminal: the person's side, and the program's.
#[cfg(unix)]
pub fn pseudo_terminal() -> (std::fs::File, std::fs::File) {
    use rustix::fs::{Mode, OFlags, open};
    use rustix::pty::{grantpt, ptsname, unlockpt};
    let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
    let keyboard = open("/dev/ptmx", flags, Mode::empty()).expect("there are terminals");
    let terminal = grantpt(&keyboard)
        .and_then(|()| unlockpt(&keyboard))
        .and_then(|()| open(ptsname(&keyboard, Vec::new())?, flags, Mode::empty()))
        .expect("the terminal opens");
    (keyboard.into(), terminal.into())
}
