use std::io::{self, Write};
use std::{panic, thread};

use crossterm::event::{DisableBracketedPaste, EnableBracketedPaste};
use crossterm::terminal::{
    EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode, enable_raw_mode,
};
use crossterm::{cursor, execute};
use ratatui::DefaultTerminal;
use ratatui::backend::CrosstermBackend;
use ratatui::layout::Size;

use super::draw::Canvas;

/// The terminal, while it is ours. It is given back on a drop and on a panic.
pub(super) struct Screen {
    terminal: DefaultTerminal,
    shown: Option<Canvas>,
}

impl Screen {
    pub(super) fn take() -> io::Result<Self> {
        let (report, ours) = (panic::take_hook(), thread::current().id());
        panic::set_hook(Box::new(move |panic| {
            // A fault in one task of a hosted room ends neither the room nor this screen.
            if thread::current().id() == ours {
                give_back();
                report(panic);
            } else {
                tracing::error!(%panic, "a task has failed");
            }
        }));
        let screen = Self {
            terminal: DefaultTerminal::new(CrosstermBackend::new(io::stdout()))?,
            shown: None,
        };
        enable_raw_mode()?;
        execute!(io::stdout(), EnterAlternateScreen)?;
        // It keeps pasted text from being taken as moves. An old Windows console does without.
        let _ = execute!(io::stdout(), EnableBracketedPaste);
        Ok(screen)
    }

    /// Paints a picture, and sends it only if it differs from the last.
    pub(super) fn show(&mut self, paint: impl FnOnce(Size) -> Canvas) -> io::Result<()> {
        let canvas = paint(self.terminal.size()?);
        if self.shown.as_ref() == Some(&canvas) {
            return Ok(());
        }
        self.terminal.draw(|frame| {
            // The window may have changed size again since, and then another picture follows.
            if frame.area() == canvas.buffer.area {
                frame.buffer_mut().clone_from(&canvas.buffer);
                canvas.cursor.inspect(|&cursor| frame.set_cursor_position(cursor));
            }
        })?;
        self.shown = Some(canvas);
        Ok(())
    }

    pub(super) fn ring(&mut self) -> io::Result<()> {
        io::stdout().write_all(b"\x07")?;
        io::stdout().flush()
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        // After a panic the hook has done it, and doing it again would wipe the report.
        if !thread::panicking() {
            give_back();
        }
    }
}

/// Each step is tried even if the one before fails, as they all do when the window has closed.
fn give_back() {
    let _ = execute!(io::stdout(), DisableBracketedPaste);
    let _ = execute!(io::stdout(), LeaveAlternateScreen, cursor::Show);
    let _ = disable_raw_mode();
}
