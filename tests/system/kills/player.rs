use std::sync::atomic::{AtomicBool, Ordering};

use parlor_tests::Terminal;

/// Someone at a real client, who answers every question as soon as it shows.
pub(super) struct Player {
    pub(super) name: &'static str,
    pub(super) terminal: Terminal,
}

/// All that one player typed and saw.
pub(super) struct Transcript {
    pub(super) name: &'static str,
    pub(super) answers: Vec<String>,
    pub(super) output: String,
}

impl Player {
    /// Plays until `stop`, and then finishes the round and leaves.
    pub(super) fn play(mut self, stop: &AtomicBool, on_answer: impl Fn()) -> Transcript {
        let mut answers = Vec::new();
        // A question is shown again after each event, so only the echo says that it was answered.
        let mut awaiting_echo: Option<String> = None;
        while let Some(line) = self.terminal.next_line() {
            if let Some(answer) = awaiting_echo.take_if(|it| line.rsplit("> ").next() == Some(it)) {
                answers.push(answer);
                on_answer();
            } else if line.ends_with("> ") && awaiting_echo.is_none() {
                let answer = choose(&line, stop.load(Ordering::Relaxed));
                self.terminal.types(&answer);
                awaiting_echo = Some(answer);
            }
        }
        let exit = self.terminal.finish();
        assert_eq!(exit.status, Some(0), "{}: {}", self.name, exit.errors);
        Transcript { name: self.name, answers, output: exit.output }
    }
}

fn choose(question: &str, leaving: bool) -> String {
    let either = |one: &str, other: &str| if rand::random() { one } else { other }.to_owned();
    match question.split([' ', '>']).next() {
        Some("Starting") => "1000000".to_owned(),
        Some("Bet") => format!("${}.00", rand::random_range(1..100)),
        Some("Another") => either("hit", "stand"),
        Some("Roll") => either("roll", "hold"),
        Some("Play") => if leaving { "no" } else { "yes" }.to_owned(),
        _ => panic!("an unexpected question: {question}"),
    }
}
