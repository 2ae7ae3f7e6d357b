//! The full screen, on a terminal that is only bytes.
//!
//! ratatui's backend would ask the host's own terminal for its size, and on Windows may even draw
//! on it. So the commands are only spelled out here, and never run.

use std::io;

use crossterm::Command;
use crossterm::cursor::{Hide, MoveTo, Show};
use crossterm::event::{DisableBracketedPaste, EnableBracketedPaste, Event};
use crossterm::style::{Attribute, SetAttribute, SetStyle};
use crossterm::terminal::{Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};
use parlor_ui::tui::{Canvas, Terminal};
use ratatui::backend::IntoCrossterm;
use ratatui::buffer::Buffer;
use ratatui::layout::Size;
use tokio::sync::watch;

use super::keys::KeyReader;
use super::output::{Output, Stream};

const RESET: SetAttribute = SetAttribute(Attribute::Reset);

/// A guest's terminal, which is given back on a drop.
pub(super) struct Screen {
    keyboard: KeyReader,
    size: watch::Receiver<Size>,
    output: Output,
}

/// Commands for a terminal, as text.
#[derive(Default)]
pub(super) struct Ansi(String);

impl Ansi {
    pub(super) fn then(&mut self, command: impl Command) -> &mut Self {
        command.write_ansi(&mut self.0).expect("a string takes any text");
        self
    }

    pub(super) fn send(&self, output: &Output) {
        output.print(Stream::Text, &self.0);
    }
}

impl Screen {
    pub(super) fn take(keyboard: KeyReader, size: watch::Receiver<Size>, output: Output) -> Self {
        // Or else the host's `NO_COLOR` would apply. The host's own `Look` heeds it.
        crossterm::style::force_color_output(true);
        Ansi::default().then(EnterAlternateScreen).then(EnableBracketedPaste).send(&output);
        Self { keyboard, size, output }
    }
}

impl Terminal for Screen {
    async fn next_event(&mut self) -> Option<Event> {
        tokio::select! {
            event = self.keyboard.next() => event,
            Ok(()) = self.size.changed() => {
                let Size { width, height } = *self.size.borrow();
                Some(Event::Resize(width, height))
            }
        }
    }

    fn size(&self) -> io::Result<Size> {
        Ok(*self.size.borrow())
    }

    fn draw(&mut self, canvas: &Canvas, shown: Option<&Canvas>) -> io::Result<()> {
        let (mut ansi, area) = (Ansi::default(), canvas.buffer.area);
        ansi.then(Hide);
        match shown.filter(|shown| shown.buffer.area == area) {
            Some(shown) => paint(&mut ansi, &shown.buffer, &canvas.buffer),
            None => paint(ansi.then(Clear(ClearType::All)), &Buffer::empty(area), &canvas.buffer),
        }
        match canvas.cursor {
            Some(cursor) => ansi.then(MoveTo(cursor.x, cursor.y)).then(Show),
            // If the link drops, what ssh says of it then comes below the picture.
            None => ansi.then(MoveTo(area.width.saturating_sub(1), area.height.saturating_sub(1))),
        };
        ansi.send(&self.output);
        Ok(())
    }

    fn ring_bell(&mut self) -> io::Result<()> {
        self.output.print(Stream::Text, "\x07");
        Ok(())
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        let mut ansi = Ansi::default();
        ansi.then(DisableBracketedPaste).then(LeaveAlternateScreen).then(Show).send(&self.output);
    }
}

/// Writes the cells that differ, and moves or changes style only where it must.
fn paint(ansi: &mut Ansi, before: &Buffer, after: &Buffer) {
    let (mut place, mut style) = (None, None);
    for (x, y, cell) in before.diff(after) {
        if place.replace((x + 1, y)) != Some((x, y)) {
            ansi.then(MoveTo(x, y));
        }
        if style.replace(cell.style()) != Some(cell.style()) {
            ansi.then(RESET).then(SetStyle(cell.style().into_crossterm()));
        }
        ansi.0.push_str(cell.symbol());
    }
    ansi.then(RESET);
}
