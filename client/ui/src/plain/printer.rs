use std::io;

use parlor_core::{Dialog, Model, Tone};
use parlor_protocol::{Text, tidy};

use super::console::Console;
use crate::bell::Bell;

/// A console, and the question that its last line holds open.
pub(super) struct Printer<C: Console> {
    pub(super) console: C,
    open_question: Option<String>,
    /// The dialog whose choices have been listed.
    listed: Option<Dialog>,
    bell: Bell,
    sign_outs: u32,
}

impl<C: Console> Printer<C> {
    pub(super) fn new(console: C, bell: bool) -> Self {
        // Only a person at a terminal is there to hear it.
        let bell = Bell::new(bell && console.shows_input());
        Self { console, open_question: None, listed: None, bell, sign_outs: 0 }
    }

    /// Prints what is new. An event ends an open question's line, and the question is shown again.
    pub(super) fn show(&mut self, model: &mut Model) -> io::Result<()> {
        self.console.hide_input(asks_a_secret(model) && !model.party().is_piped());
        if std::mem::replace(&mut self.sign_outs, model.sign_outs()) != self.sign_outs {
            self.console.clear()?;
        }
        if self.bell.is_due(model) {
            self.console.print("\x07")?;
        }
        let mut lines = Vec::new();
        for line in model.take_lines().into_iter().filter(|line| !model.hides(line)) {
            match self.console.data_output().filter(|_| line.tone == Tone::Columns) {
                Some(data) => writeln!(data, "{line}")?,
                None => lines.push(line.to_string()),
            }
        }
        // While a result is on its way, a question may be about to change.
        let steady =
            model.is_settled() || model.party().is_offline() || self.open_question.is_some();
        let question = model.question().filter(|_| steady);
        let dialog = model.dialog().filter(|_| !model.has_exited());
        if self.listed != dialog {
            self.listed = dialog;
            lines.extend(self.listed.iter().filter_map(Dialog::preamble));
            let choices = self.listed.iter().flat_map(Dialog::choices);
            lines.extend(choices.map(|choice| format!("  {} {}", choice.key, choice.words)));
        }
        if lines.is_empty() && question == self.open_question {
            return Ok(());
        }
        let mut text = if self.open_question.is_some() { "\n".to_owned() } else { String::new() };
        text.extend(lines.into_iter().map(|line| line + "\n"));
        text.extend(question.iter().map(|question| format!("{question}> ")));
        self.open_question = question;
        self.console.print(&text)
    }

    /// Ends the question's line as a terminal would have.
    pub(super) fn echo(&mut self, typed: &str, model: &Model) -> io::Result<()> {
        self.open_question = None;
        let shown = match typed {
            _ if self.console.shows_input() => return Ok(()),
            _ if asks_a_secret(model) => "****",
            _ if tidy(typed).strip_prefix("/pin").is_some_and(|pin| !pin.is_empty()) => "/pin ****",
            typed => typed,
        };
        self.console.print(&format!("{}\n", Text::lossy(shown).as_str().trim()))
    }
}

/// However the program ends, the shell's prompt starts on a line of its own.
impl<C: Console> Drop for Printer<C> {
    fn drop(&mut self) {
        if self.open_question.is_some() {
            // There is no one left to tell if this fails.
            let _ = self.console.print("\n");
        }
    }
}

fn asks_a_secret(model: &Model) -> bool {
    model.dialog().is_some_and(|dialog| dialog.is_secret())
}
