use std::io::{self, IsTerminal, Stdout, Write};

use crossterm::cursor::MoveTo;
use crossterm::execute;
use crossterm::terminal::{Clear, ClearType};
use parlor_ui::plain::Console;

use super::hidden_input::HiddenInput;
use super::stdin::StdinLines;

/// This process's standard input and output.
pub(crate) struct StdConsole {
    input: StdinLines,
    /// Set if standard output is kept for data, so that the conversation goes to standard error.
    data: Option<Stdout>,
    hidden: Option<HiddenInput>,
}

impl StdConsole {
    pub(crate) fn new(prints_data: bool) -> Self {
        Self { input: StdinLines::start(), data: prints_data.then(io::stdout), hidden: None }
    }
}

impl Console for StdConsole {
    async fn read_line(&mut self) -> Option<String> {
        self.input.next().await
    }

    fn print(&mut self, text: &str) -> io::Result<()> {
        if self.data.is_some() {
            return io::stderr().write_all(text.as_bytes());
        }
        let mut output = io::stdout().lock();
        output.write_all(text.as_bytes())?;
        output.flush()
    }

    fn clear(&mut self) -> io::Result<()> {
        if !is_a_screen() {
            return Ok(());
        }
        execute!(io::stdout(), Clear(ClearType::All), Clear(ClearType::Purge), MoveTo(0, 0))
    }

    fn data_output(&mut self) -> Option<&mut dyn Write> {
        Some(self.data.as_mut()?)
    }

    fn shows_input(&self) -> bool {
        let prints_on_a_terminal = self.data.is_some() || io::stdout().is_terminal();
        io::stdin().is_terminal() && prints_on_a_terminal && self.hidden.is_none()
    }

    /// A terminal that cannot hide it, as some on Windows cannot, is still fit to play on.
    fn hide_input(&mut self, hidden: bool) {
        self.hidden =
            hidden.then(|| self.hidden.take().or_else(|| HiddenInput::start().ok())).flatten();
    }
}

/// Whether standard output is a terminal that can do more than print lines.
pub(crate) fn is_a_screen() -> bool {
    io::stdout().is_terminal() && std::env::var_os("TERM").is_none_or(|kind| kind != "dumb")
}
