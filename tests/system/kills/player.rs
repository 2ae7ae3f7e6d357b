use std::sync::atomic::{AtomicBool, Ordering};

use parlor_protocol::{Answer, Question, Stake};
use parlor_tests::Terminal;
use parlor_tests::strategy::Random;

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

/// In dollars. No one runs out, however long the test goes on.
const BANK: u64 = 1_000_000;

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

/// What to type at a prompt.
fn choose(prompt: &str, is_leaving: bool) -> String {
    let dollars = |dollars: u64| Stake::try_from(100 * dollars).expect("a fair stake");
    let strategy = Random {
        starting_money: dollars(BANK),
        bets: &[Answer::Amount(dollars(rand::random_range(1..100)))],
        leaving: is_leaving.into(),
    };
    let question = question_in(prompt);
    match strategy.answer(question, &mut rand::rng()) {
        // The audit knows a bet by its dollar sign, so this amount goes without one.
        Answer::Amount(_) if question == Question::StartingMoney => BANK.to_string(),
        Answer::Amount(bet) => bet.to_string(),
        // The client takes any other answer by its name.
        answer => format!("{answer:?}").to_lowercase(),
    }
}

/// The kind of question that a prompt asks. Random play has no use for the numbers in it.
fn question_in(prompt: &str) -> Question {
    match prompt.split([' ', '>']).next() {
        Some("Starting") => Question::StartingMoney,
        Some("Bet") => Question::Bet { bank: None },
        Some("Another") => Question::AnotherCard { total: 0 },
        Some("Roll") => Question::RollOrHold { mine: 0, theirs: 0, turn: 0 },
        Some("Play") => Question::PlayAgain,
        _ => panic!("an unexpected question: {prompt}"),
    }
}
