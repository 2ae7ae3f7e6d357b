//! A question in words, and what a typed answer to it means.

use parlor_protocol::{AmountError, Answer, Question, Stake};

use super::Words;
use super::layout::tidy_answer;

/// Reads what a person typed as an answer to this question.
pub fn read_answer(question: Question, typed: &str) -> Result<Answer, AnswerError> {
    let either = |yes, no| yes_or_no(typed).map(|agreed| if agreed { yes } else { no });
    match (question, tidy_answer(typed).as_str()) {
        (Question::Bet { .. }, "skip") => Ok(Answer::Skip),
        (Question::BetAtLeast { least, .. }, "skip") => Err(AnswerError::NoSkipping { least }),
        (Question::BetAtLeast { .. }, "all" | "all in" | "all-in" | "all_in") => Ok(Answer::AllIn),
        (Question::BetAtLeast { least, .. }, _)
            if typed.parse::<Stake>() == Err(AmountError::TooSmall) =>
        {
            Err(AnswerError::NoSkipping { least })
        }
        (Question::StartingMoney | Question::Bet { .. } | Question::BetAtLeast { .. }, _) => {
            Ok(Answer::Amount(typed.parse()?))
        }
        (Question::AnotherCard { .. }, "hit") => Ok(Answer::Hit),
        (Question::AnotherCard { .. }, "stand") => Ok(Answer::Stand),
        (Question::AnotherCard { .. }, _) => {
            either(Answer::Hit, Answer::Stand).map_err(|_| AnswerError::HitOrStand)
        }
        (Question::Ready, _) => Ok(Answer::Ready),
        (Question::RollOrHold { .. }, "r" | "roll") => Ok(Answer::Roll),
        (Question::RollOrHold { .. }, "h" | "hold") => Ok(Answer::Hold),
        (Question::RollOrHold { .. }, _) => Err(AnswerError::RollOrHold),
        (Question::PlayAgain | Question::Rematch, _) => either(Answer::Yes, Answer::No),
    }
}

/// What to type, as it follows the question.
pub(crate) fn keys(question: Question) -> &'static str {
    match question {
        Question::StartingMoney
        | Question::Bet { .. }
        | Question::BetAtLeast { .. }
        | Question::Ready => "",
        Question::AnotherCard { .. } | Question::PlayAgain | Question::Rematch => " (y/n)",
        Question::RollOrHold { .. } => " (r/h)",
    }
}

/// The question with all that it takes to answer it, for someone who cannot see the table.
///
/// `rival` names the other side of a head-to-head game.
pub(crate) fn in_full(question: Question, rival: &str) -> String {
    match question {
        Question::RollOrHold { mine, theirs, turn } => {
            format!("{} (you {mine}, {rival} {theirs}, turn {turn})", in_short(question))
        }
        _ => in_short(question).into(),
    }
}

/// The question, for someone who can see the table.
pub(crate) fn in_short(question: Question) -> Words {
    match question {
        Question::StartingMoney => "Starting money".into(),
        Question::Bet { bank: Some(bank) } | Question::BetAtLeast { bank, .. } => {
            format!("Bet (you have {bank})").into()
        }
        Question::Bet { bank: None } => "Bet".into(),
        Question::AnotherCard { .. } => "Another card?".into(),
        Question::Ready => "Ready?".into(),
        Question::RollOrHold { .. } => "Roll or hold?".into(),
        Question::PlayAgain | Question::Rematch => "Play again?".into(),
    }
}

/// Reads a typed yes or no.
pub fn yes_or_no(typed: &str) -> Result<bool, AnswerError> {
    match tidy_answer(typed).as_str() {
        "y" | "yes" | "1" => Ok(true),
        "n" | "no" | "0" => Ok(false),
        _ => Err(AnswerError::YesOrNo),
    }
}

/// Why some typed text answers nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum AnswerError {
    #[error(transparent)]
    Amount(#[from] AmountError),
    #[error("Type y for yes or n for no.")]
    YesOrNo,
    #[error("Type y to take another card, or n to stand.")]
    HitOrStand,
    #[error("Type r to roll again, or h to hold.")]
    RollOrHold,
    #[error("No one sits a round out in a match. Bet {least} or more.")]
    NoSkipping { least: Stake },
}

#[cfg(test)]
mod tests {
    use parlor_protocol::Money;

    use super::*;

    fn check(question: Question, expected: Result<Answer, AnswerError>, spellings: &[&str]) {
        for typed in spellings {
            assert_eq!(read_answer(question, typed), expected, "{typed:?}");
        }
    }

    #[test]
    fn answers_ignore_case_spaces_and_marks() {
        let card = Question::AnotherCard { total: 10 };
        check(card, Ok(Answer::Hit), &["y", "YES", " 1 ", "Hit\r", "\u{feff}y"]);
        check(card, Ok(Answer::Stand), &["n", "No", "0", "STAND"]);
        check(card, Err(AnswerError::HitOrStand), &["", "h", "2", "maybe"]);

        let pig = Question::RollOrHold { mine: 0, theirs: 0, turn: 6 };
        check(pig, Ok(Answer::Roll), &["r", "Roll"]);
        check(pig, Ok(Answer::Hold), &["H", "hold\r"]);
        check(pig, Err(AnswerError::RollOrHold), &["y", ""]);

        check(Question::PlayAgain, Err(AnswerError::YesOrNo), &["hit", ""]);

        let least = Stake::clamped(Money::from_cents(500));
        let bet = Question::BetAtLeast { least, bank: Money::from_cents(900) };
        check(bet, Ok(Answer::AllIn), &["all", "All In", "ALL-IN\r"]);
        check(bet, Err(AnswerError::NoSkipping { least }), &["Skip", "0", "$0.00"]);
    }

    #[test]
    fn one_letter_is_its_key_on_a_cyrillic_or_greek_layout() {
        let pig = Question::RollOrHold { mine: 0, theirs: 0, turn: 6 };
        check(pig, Ok(Answer::Roll), &["к", "К", "ρ", "Ρ"]);
        check(pig, Ok(Answer::Hold), &["р", "η"]);
        check(Question::AnotherCard { total: 10 }, Ok(Answer::Hit), &["н", "υ"]);
        check(Question::PlayAgain, Ok(Answer::No), &["т", "ν"]);
        check(Question::PlayAgain, Err(AnswerError::YesOrNo), &["нет", "ναι"]);
    }
}
