use std::io::{self, IsTerminal, Write};

use parlor_protocol::{Text, tidy};

use super::veil::Veil;
use crate::command::Errand;
use crate::model::{Dialog, Model, Plan, Tone};

/// Standard output, and the question that its last line holds open.
pub(super) struct Printer {
    /// A terminal shows what is typed by itself. Otherwise it is printed here.
    echoes: bool,
    /// Down while a secret is asked for at a terminal.
    veil: Option<Veil>,
    /// Standard output is kept for data, and the conversation goes to standard error.
    aside: bool,
    open_question: Option<String>,
    /// The dialog whose choices have been listed.
    listed: Option<Dialog>,
}

impl Printer {
    pub(super) fn new(plan: &Plan) -> Self {
        let aside = plan.errand.as_ref().is_some_and(Errand::prints_data);
        Self {
            echoes: plan.piped || !(aside || io::stdout().is_terminal()),
            aside,
            veil: None,
            open_question: None,
            listed: None,
        }
    }

    /// Prints what is new. An event ends an open question's line, and the question is shown again.
    pub(super) fn show(&mut self, model: &mut Model) -> io::Result<()> {
        if model.plan.piped || !asks_a_secret(model) {
            self.veil = None;
        } else if self.veil.is_none() {
            // A terminal that cannot hide it, as some on Windows cannot, is still fit to play on.
            self.veil = Veil::lower().ok();
        }
        for data in model.transcript.extract_if(.., |line| self.aside && line.tone == Tone::Sheet) {
            writeln!(io::stdout(), "{}", data.text)?;
        }
        let mut lines: Vec<String> = model.transcript.drain(..).map(|line| line.text).collect();
        // While a result is on its way, a question may be about to change.
        let steady = model.is_settled() || model.is_offline() || self.open_question.is_some();
        let question = model.prompt().filter(|_| steady);
        if self.listed != model.dialog {
            self.listed.clone_from(&model.dialog);
            let choices = model.dialog.iter().flat_map(Dialog::choices);
            lines.extend(choices.map(|(key, choice)| format!("  {key} {choice}")));
        }
        if lines.is_empty() && question == self.open_question {
            return Ok(());
        }
        let mut text = if self.open_question.is_some() { "\n".to_owned() } else { String::new() };
        text.extend(lines.into_iter().map(|line| line + "\n"));
        text.extend(question.iter().map(|question| format!("{question}> ")));
        self.open_question = question;
        self.print(&text)
    }

    /// Ends the question's line as a terminal would have.
    pub(super) fn echo(&mut self, typed: &str, model: &Model) -> io::Result<()> {
        self.open_question = None;
        let shown = match typed {
            _ if asks_a_secret(model) => "****",
            _ if tidy(typed).strip_prefix("/pin").is_some_and(|pin| !pin.is_empty()) => "/pin ****",
            typed => typed,
        };
        if self.echoes || self.veil.is_some() {
            self.print(&format!("{}\n", Text::lossy(shown).as_str().trim()))
        } else {
            Ok(())
        }
    }

    fn print(&self, text: &str) -> io::Result<()> {
        if self.aside {
            return io::stderr().write_all(text.as_bytes());
        }
        let mut output = io::stdout().lock();
        output.write_all(text.as_bytes())?;
        output.flush()
    }
}

/// However the program ends, the shell's prompt starts on a line of its own.
impl Drop for Printer {
    fn drop(&mut self) {
        if self.open_question.is_some() {
            // There is no one left to tell if this fails.
            let _ = self.print("\n");
        }
    }
}

fn asks_a_secret(model: &Model) -> bool {
    model.dialog.as_ref().is_some_and(Dialog::is_secret)
}
