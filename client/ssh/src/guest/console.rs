//! Plain mode for a guest, with a terminal or with none.

use std::{io, mem};

use crossterm::cursor::MoveTo;
use crossterm::event::{Event, KeyCode, KeyModifiers};
use crossterm::terminal::{Clear, ClearType};
use parlor_protocol::Text;
use parlor_ui::plain::{Console, LONGEST_LINE};
use parlor_ui::tui::is_control;
use textwrap::core::display_width;
use tokio::io::{AsyncReadExt, BufReader, DuplexStream};
use tokio::task::yield_now;

use super::keys::KeyReader;
use super::output::{Output, Stream};
use super::screen::Ansi;

/// For `ssh -T`, and for a pipe.
pub(super) struct PipeConsole {
    input: BufReader<DuplexStream>,
    line: Vec<u8>,
    output: Output,
    /// The conversation then goes with the errors.
    prints_data: bool,
}

/// ssh puts its terminal in raw mode, so showing and mending what is typed falls to this end.
pub(super) struct PtyConsole {
    keyboard: KeyReader,
    line: String,
    is_hidden: bool,
    output: Output,
    is_a_screen: bool,
}

impl PipeConsole {
    pub(super) fn new(input: DuplexStream, output: Output, prints_data: bool) -> Self {
        Self { input: BufReader::new(input), line: Vec::new(), output, prints_data }
    }
}

impl Console for PipeConsole {
    async fn read_line(&mut self) -> Option<String> {
        // What the last line printed is sent, and its time is charged, before the next is taken.
        yield_now().await;
        loop {
            match self.input.read_u8().await {
                Err(_) if self.line.is_empty() => return None,
                Ok(b'\n') | Err(_) => break,
                Ok(byte) => self.line.extend(has_room(&self.line).then_some(byte)),
            }
        }
        Some(String::from_utf8_lossy(&mem::take(&mut self.line)).trim_end_matches('\r').to_owned())
    }

    fn print(&mut self, text: &str) -> io::Result<()> {
        self.output.print(if self.prints_data { Stream::Errors } else { Stream::Text }, text);
        Ok(())
    }

    fn data_output(&mut self) -> Option<&mut dyn io::Write> {
        self.prints_data.then_some(&mut self.output)
    }

    fn shows_input(&self) -> bool {
        false
    }

    fn hide_input(&mut self, _: bool) {}
}

impl PtyConsole {
    pub(super) fn new(keyboard: KeyReader, output: Output, is_a_screen: bool) -> Self {
        Self { keyboard, line: String::new(), is_hidden: false, output, is_a_screen }
    }

    fn echo(&self, text: &str) {
        if !self.is_hidden {
            self.output.print(Stream::Text, text);
        }
    }

    fn type_in(&mut self, text: &str) {
        if has_room(self.line.as_bytes()) {
            let text = Text::lossy(text);
            self.line.push_str(text.as_str());
            self.echo(text.as_str());
        }
    }

    fn erase_from(&mut self, start: usize) {
        let erased = self.line.split_off(start);
        self.echo(&"\x08 \x08".repeat(display_width(&erased)));
    }
}

impl Console for PtyConsole {
    /// Ctrl-C is the end of input, which keeps the seat.
    async fn read_line(&mut self) -> Option<String> {
        loop {
            let key = match self.keyboard.next().await? {
                Event::Key(key) => key,
                Event::Paste(text) => {
                    self.type_in(&text);
                    continue;
                }
                _ => continue,
            };
            match key.code {
                _ if is_control(key, 'c') || (is_control(key, 'd') && self.line.is_empty()) => {
                    return None;
                }
                _ if is_control(key, 'u') => self.erase_from(0),
                KeyCode::Backspace => {
                    self.erase_from(self.line.char_indices().next_back().map_or(0, |(at, _)| at));
                }
                KeyCode::Enter => {
                    self.echo("\n");
                    return Some(mem::take(&mut self.line));
                }
                KeyCode::Char(typed) if (key.modifiers - KeyModifiers::SHIFT).is_empty() => {
                    self.type_in(&typed.to_string());
                }
                _ => {}
            }
        }
    }

    /// A question that is shown again is followed by what had been typed of its answer.
    fn print(&mut self, text: &str) -> io::Result<()> {
        self.output.print(Stream::Text, text);
        if text.ends_with("> ") {
            self.echo(&self.line);
        }
        Ok(())
    }

    fn clear(&mut self) -> io::Result<()> {
        if self.is_a_screen {
            let mut ansi = Ansi::default();
            ansi.then(Clear(ClearType::All)).then(Clear(ClearType::Purge)).then(MoveTo(0, 0));
            ansi.send(&self.output);
        }
        Ok(())
    }

    fn shows_input(&self) -> bool {
        !self.is_hidden
    }

    /// Half of a secret is not shown at the next question.
    fn hide_input(&mut self, hidden: bool) {
        if mem::replace(&mut self.is_hidden, hidden) && !hidden {
            self.line.clear();
        }
    }
}

fn has_room(line: &[u8]) -> bool {
    (line.len() as u64) < LONGEST_LINE
}
