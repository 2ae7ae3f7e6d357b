use std::fs::File;
use std::io::{Read, Write};
use std::process::{Child, Command};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};
use rustix::termios::{LocalModes, Winsize, tcgetattr, tcsetwinsize};

use crate::terminal::{TIMEOUT, pseudo_terminal};

/// The full screen takes a quicker press for part of the one before.
const TIME_TO_LOOK: Duration = Duration::from_millis(450);

/// A program on a pseudo-terminal of 80 by 24, whose screen can be read. It is killed when dropped.
pub struct TerminalEmulator {
    child: Child,
    keyboard: File,
    output: Receiver<Vec<u8>>,
    emulator: vt100::Parser<Bells>,
    modes_at_first: LocalModes,
}

struct Bells(usize);

impl vt100::Callbacks for Bells {
    fn audible_bell(&mut self, _: &mut vt100::Screen) {
        self.0 += 1;
    }
}

impl TerminalEmulator {
    pub fn start(program: &Command) -> Self {
        let (keyboard, terminal) = pseudo_terminal();
        set_size(&keyboard, 80, 24);
        let modes_at_first = modes_of(&keyboard);
        // In a session of its own, the program cannot find the terminal that the tests run in.
        let mut command = Command::new("setsid");
        command.arg("--ctty").arg(program.get_program()).args(program.get_args());
        command.env("TERM", "xterm-256color");
        command.current_dir(program.get_current_dir().unwrap_or(".".as_ref()));
        for (setting, value) in program.get_envs() {
            match value {
                Some(value) => command.env(setting, value),
                None => command.env_remove(setting),
            };
        }
        let copy = |file: &File| file.try_clone().expect("there are file descriptors");
        command.stdin(copy(&terminal)).stdout(copy(&terminal)).stderr(terminal);
        let child = command.spawn().expect("setsid is installed");
        let (mut shown, (sender, output)) = (copy(&keyboard), mpsc::channel());
        thread::spawn(move || {
            let mut chunk = [0; 4096];
            while let Ok(length @ 1..) = shown.read(&mut chunk)
                && sender.send(chunk[..length].to_vec()).is_ok()
            {}
        });
        let emulator = vt100::Parser::new_with_callbacks(24, 80, 0, Bells(0));
        Self { child, keyboard, output, emulator, modes_at_first }
    }

    /// Takes a moment to look, and sends keys as a terminal does: `\r` is Enter, and `\x03` is Ctrl-C.
    pub fn presses(&mut self, keys: &str) -> &mut Self {
        thread::sleep(TIME_TO_LOOK);
        self.keyboard.write_all(keys.as_bytes()).expect("the terminal is open");
        self
    }

    /// Waits until `text` is somewhere on the screen.
    #[track_caller]
    pub fn sees(&mut self, text: &str) -> &mut Self {
        let deadline = Instant::now() + TIMEOUT;
        while !self.screen().contains(text) {
            assert!(self.read_more(deadline), "ended without {text:?}:\n{}", self.screen());
        }
        self
    }

    pub fn screen(&self) -> String {
        self.emulator.screen().contents()
    }

    /// Whether any cell has a colour of its own.
    pub fn has_colour(&self) -> bool {
        let (screen, (rows, columns)) = (self.emulator.screen(), self.emulator.screen().size());
        let mut cells =
            (0..rows).flat_map(|row| (0..columns).filter_map(move |it| screen.cell(row, it)));
        cells.any(|cell| [cell.fgcolor(), cell.bgcolor()] != [vt100::Color::Default; 2])
    }

    pub fn bells(&self) -> usize {
        self.emulator.callbacks().0
    }

    pub fn resize(&mut self, columns: u16, rows: u16) -> &mut Self {
        self.emulator.screen_mut().set_size(rows, columns);
        set_size(&self.keyboard, columns, rows);
        self
    }

    pub fn signal(&mut self, signal: Signal) -> &mut Self {
        kill_process(Pid::from_child(&self.child), signal).expect("the program was started here");
        self
    }

    /// Waits for the program to exit, and checks its status and that the terminal is as it was.
    #[track_caller]
    pub fn exits_with(&mut self, status: i32) -> &mut Self {
        let deadline = Instant::now() + TIMEOUT;
        while self.read_more(deadline) {}
        let ended = self.child.wait().expect("the program was started here");
        assert_eq!(ended.code(), Some(status), "{}", self.screen());
        assert!(self.is_untouched(), "the terminal was not given back");
        self
    }

    /// Whether the terminal is set as a shell would want it.
    pub fn is_untouched(&self) -> bool {
        let screen = self.emulator.screen();
        let taken = screen.alternate_screen() || screen.hide_cursor() || screen.bracketed_paste();
        !taken && modes_of(&self.keyboard) == self.modes_at_first
    }

    /// Says whether there was more, and panics if the program hangs.
    #[track_caller]
    fn read_more(&mut self, deadline: Instant) -> bool {
        match self.output.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
            Ok(chunk) => self.emulator.process(&chunk),
            Err(RecvTimeoutError::Disconnected) => return false,
            Err(RecvTimeoutError::Timeout) => panic!("the program hangs:\n{}", self.screen()),
        }
        true
    }
}

impl Drop for TerminalEmulator {
    fn drop(&mut self) {
        // It may have exited already.
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

fn modes_of(terminal: &File) -> LocalModes {
    tcgetattr(terminal).expect("it is a terminal").local_modes
}

fn set_size(terminal: &File, columns: u16, rows: u16) {
    let size = Winsize { ws_col: columns, ws_row: rows, ws_xpixel: 0, ws_ypixel: 0 };
    tcsetwinsize(terminal, size).expect("it is a terminal");
}
