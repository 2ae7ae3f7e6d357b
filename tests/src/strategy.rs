//! Ways for a scripted player to choose an answer.

use parlor_protocol::{Answer, Money, Question, Stake};
use rand::{Rng, RngExt};

/// Plays Pig, Craps or a match, and always the same way.
#[derive(Clone, Copy, Debug)]
pub struct Steady {
    /// It rolls, or takes cards, until its total is this much.
    pub hold_at: u16,
    pub plays_again: bool,
}

/// Plays any game, with no skill.
#[derive(Clone, Copy, Debug)]
pub struct Random<'a> {
    pub starting_money: Stake,
    /// Each of these is as likely as the others.
    pub bets: &'a [Answer],
    /// The probability of saying no to another round.
    pub leaving: f64,
}

impl Steady {
    pub fn answer(self, question: Question) -> Answer {
        match question {
            Question::Ready => Answer::Ready,
            Question::RollOrHold { turn, .. } if turn < self.hold_at => Answer::Roll,
            Question::RollOrHold { .. } => Answer::Hold,
            Question::BetAtLeast { least, .. } => Answer::Amount(least),
            Question::Bet { .. } => Answer::Amount(Stake::MIN),
            Question::AnotherCard { total } if total < self.hold_at => Answer::Hit,
            Question::AnotherCard { .. } => Answer::Stand,
            Question::PlayAgain | Question::Rematch if self.plays_again => Answer::Yes,
            Question::PlayAgain | Question::Rematch => Answer::No,
            _ => panic!("it has no answer to {question:?}"),
        }
    }
}

impl Random<'_> {
    pub fn answer(self, question: Question, rng: &mut impl Rng) -> Answer {
        let mut any_of = |answers: &[Answer]| answers[rng.random_range(..answers.len())];
        match question {
            Question::StartingMoney => Answer::Amount(self.starting_money),
            Question::Bet { .. } => any_of(self.bets),
            // The first is refused, and the second leaves too little for a choice if it is lost.
            Question::BetAtLeast { .. } => any_of(&[100, 9700, 500, 500, 2000].map(bet)),
            Question::AnotherCard { .. } => any_of(&[Answer::Hit, Answer::Stand]),
            Question::Ready => Answer::Ready,
            Question::RollOrHold { .. } => any_of(&[Answer::Roll, Answer::Hold]),
            Question::PlayAgain | Question::Rematch if rng.random_bool(self.leaving) => Answer::No,
            Question::PlayAgain | Question::Rematch => Answer::Yes,
        }
    }
}

fn bet(cents: u64) -> Answer {
    Answer::Amount(Stake::clamped(Money::from_cents(cents)))
}
