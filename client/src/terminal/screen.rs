use std::io::{self, Write};
use std::mem::ManuallyDrop;
use std::{panic, thread};

use crossterm::event::{DisableBracketedPaste, EnableBracketedPaste, Event};
#[cfg(unix)]
use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use crossterm::terminal::{
    EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode, enable_raw_mode,
    is_raw_mode_enabled,
};
use crossterm::{cursor, execute};
#[cfg(unix)]
use parlor_ui::tui::Suspension;
use parlor_ui::tui::{Canvas, Terminal};
use ratatui::DefaultTerminal;
use ratatui::backend::CrosstermBackend;
use ratatui::layout::Size;

use super::events::Events;
#[cfg(unix)]
use super::job_control::{self, JobControl, JobSignal};

/// This process's terminal, in raw mode. It is restored on a drop and on a panic.
pub(crate) struct StdTerminal {
    /// Its own drop only shows the cursor, and panics if the terminal has closed.
    terminal: ManuallyDrop<DefaultTerminal>,
    events: Events,
    #[cfg(unix)]
    job_control: JobControl,
}

impl StdTerminal {
    pub(crate) fn take() -> io::Result<Self> {
        let (report, ours) = (panic::take_hook(), thread::current().id());
        panic::set_hook(Box::new(move |panic| {
            // A fault in one task of a solo room ends neither the room nor this screen.
            if thread::current().id() == ours {
                restore();
                report(panic);
            } else {
                tracing::error!(%panic, "a task has failed");
            }
        }));
        let screen = Self {
            terminal: ManuallyDrop::new(DefaultTerminal::new(CrosstermBackend::new(io::stdout()))?),
            events: Events::start(),
            #[cfg(unix)]
            job_control: JobControl::catch()?,
        };
        enter()?;
        Ok(screen)
    }

    /// Takes the terminal back from the shell.
    #[cfg(unix)]
    fn resume(&mut self) -> io::Result<Size> {
        enter()?;
        // This clears the screen, and makes ratatui forget what it had drawn there.
        let size = self.terminal.size()?;
        self.terminal.resize(size.into())?;
        Ok(size)
    }
}

impl Terminal for StdTerminal {
    #[cfg(not(unix))]
    async fn next_event(&mut self) -> Option<Event> {
        self.events.next().await
    }

    #[cfg(unix)]
    async fn next_event(&mut self) -> Option<Event> {
        let signal = tokio::select! {
            event = self.events.next() => return event,
            signal = self.job_control.next() => signal,
        };
        match signal {
            JobSignal::Stop => {
                Some(Event::Key(KeyEvent::new(KeyCode::Char('z'), KeyModifiers::CONTROL)))
            }
            JobSignal::Continue => {
                // SIGSTOP gave no chance to do this, and crossterm sets raw mode only if it is off.
                restore();
                self.resume().ok().map(|size| Event::Resize(size.width, size.height))
            }
        }
    }

    #[cfg(unix)]
    async fn suspend(&mut self) -> io::Result<Suspension> {
        if !job_control::has_a_shell()? {
            return Ok(Suspension::NoShell);
        }
        restore();
        let suspension = self.job_control.stop().await?;
        if suspension == Suspension::Resumed {
            self.resume()?;
        }
        Ok(suspension)
    }

    fn size(&self) -> io::Result<Size> {
        self.terminal.size()
    }

    fn draw(&mut self, canvas: &Canvas, _: Option<&Canvas>) -> io::Result<()> {
        self.terminal.draw(|frame| {
            // The window may have changed size again since, and then another picture follows.
            if frame.area() == canvas.buffer.area {
                frame.buffer_mut().clone_from(&canvas.buffer);
                canvas.cursor.inspect(|&cursor| frame.set_cursor_position(cursor));
            }
        })?;
        Ok(())
    }

    fn ring_bell(&mut self) -> io::Result<()> {
        io::stdout().write_all(b"\x07")?;
        io::stdout().flush()
    }
}

impl Drop for StdTerminal {
    fn drop(&mut self) {
        // A panic or a suspension has done it, and doing it again would wipe what was printed since.
        if is_raw_mode_enabled().unwrap_or(true) {
            restore();
        }
    }
}

fn enter() -> io::Result<()> {
    // This comes first because it stops a job that is in the background, until `fg`.
    enable_raw_mode()?;
    execute!(io::stdout(), EnterAlternateScreen)?;
    // It keeps pasted text from being taken as moves. An old Windows console does without.
    let _ = execute!(io::stdout(), EnableBracketedPaste);
    Ok(())
}

/// Each step is tried even if the one before fails, as they all do when the window has closed.
fn restore() {
    let _ = execute!(io::stdout(), DisableBracketedPaste);
    let _ = execute!(io::stdout(), LeaveAlternateScreen, cursor::Show);
    let _ = disable_raw_mode();
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use std::fs::File;
    use std::io::Read;
    use std::process::Command;

    use rustix::pty::{OpenptFlags, ioctl_tiocgptpeer, openpt, unlockpt};
    use rustix::termios::tcgetattr;

    use super::*;

    /// Set in the copy of this program that the test starts on a terminal of its own.
    const IS_THE_COPY: &str = "PARLOR_TEST_PANICS";
    const BACK_TO_THE_USUAL_SCREEN: &str = "\x1b[?1049l";

    #[tokio::test]
    async fn a_panic_restores_the_terminal_before_it_is_reported() {
        if std::env::var_os(IS_THE_COPY).is_some() {
            let _terminal = StdTerminal::take().unwrap();
            panic!("raw mode was {:?}", crossterm::terminal::is_raw_mode_enabled().ok());
        }
        let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
        let mut ours = File::from(openpt(flags).unwrap());
        unlockpt(&ours).unwrap();
        let theirs = || File::from(ioctl_tiocgptpeer(&ours, flags).unwrap());
        let before = tcgetattr(&ours).unwrap().local_modes;

        let this_test = thread::current().name().unwrap().to_owned();
        let status = Command::new(std::env::current_exe().unwrap())
            .args(["--exact", &this_test, "--nocapture"])
            .env(IS_THE_COPY, "1")
            .env("RUST_BACKTRACE", "0")
            .stdin(theirs())
            .stdout(theirs())
            .stderr(theirs())
            .status();
        assert!(!status.unwrap().success());

        let mut shown = String::new();
        // Linux ends the output with an error, once the other end has closed.
        let _ = ours.read_to_string(&mut shown);
        let (_, afterwards) = shown.split_once(BACK_TO_THE_USUAL_SCREEN).expect(&shown);
        assert!(afterwards.contains("raw mode was Some(true)"), "{shown:?}");
        assert!(!afterwards.contains(BACK_TO_THE_USUAL_SCREEN), "it would wipe the report");
        assert_eq!(tcgetattr(&ours).unwrap().local_modes, before);
    }
}
