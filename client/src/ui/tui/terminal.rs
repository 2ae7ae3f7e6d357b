use std::io;

use crossterm::event::Event;
use ratatui::layout::Size;

use super::draw::Canvas;

/// What the full screen reads from and draws on.
pub(crate) trait Terminal {
    /// Gives the next key, paste or change of size, or nothing once the window has gone.
    /// It is safe to cancel.
    async fn next_event(&mut self) -> Option<Event>;

    fn size(&self) -> io::Result<Size>;

    fn draw(&mut self, canvas: &Canvas) -> io::Result<()>;

    fn ring_bell(&mut self) -> io::Result<()>;
}
