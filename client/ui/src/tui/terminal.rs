use std::io;

use crossterm::event::Event;
use ratatui::layout::Size;

use super::draw::Canvas;

/// What the full screen reads from and draws on.
pub trait Terminal {
    /// Gives the next key, paste or change of size, or nothing once the window has gone.
    /// It is safe to cancel.
    async fn next_event(&mut self) -> Option<Event>;

    fn size(&self) -> io::Result<Size>;

    /// `shown` is the picture before, unless the screen may have lost it.
    fn draw(&mut self, canvas: &Canvas, shown: Option<&Canvas>) -> io::Result<()>;

    fn ring_bell(&mut self) -> io::Result<()>;

    /// Hands the terminal to the shell until the person comes back, and leaves the screen blank.
    async fn suspend(&mut self) -> io::Result<Suspension> {
        Ok(Suspension::NoShell)
    }
}

/// What has come of suspending the program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Suspension {
    Resumed,
    /// It was woken only to end, as by `kill %1`.
    Terminated,
    /// It was not stopped, since nothing could have started it again.
    NoShell,
}
