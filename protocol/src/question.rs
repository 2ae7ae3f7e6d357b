use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{AmountError, Money, Refusal, Stake, tidy_answer};

/// What a seat is being asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Question {
    StartingMoney,
    /// `bank` is the most that can be bet, in a game that has banks.
    Bet {
        bank: Option<Money>,
    },
    AnotherCard {
        total: u16,
    },
    /// A client answers this by itself. It is the chance to add a salt to a game with no bets.
    Ready,
    RollOrHold {
        mine: u16,
        theirs: u16,
        turn: u16,
    },
    PlayAgain,
    /// Like `PlayAgain`, but no answer counts as a no. Without a queue, one no ends the table.
    Rematch,
    /// A bet in a match, which cannot be skipped.
    BetAtLeast {
        least: Stake,
        bank: Money,
    },
}

/// What a seat can say to a [`Question`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Answer {
    Amount(Stake),
    /// No bet this round.
    Skip,
    Hit,
    Stand,
    Ready,
    Roll,
    Hold,
    Yes,
    No,
    /// The largest bet that the bank allows.
    AllIn,
}

impl Question {
    /// Whether `answer` is one that this question offers. The rules accept no others.
    pub fn check(self, answer: Answer) -> Result<(), Refusal> {
        match (self, answer) {
            (
                Self::Bet { bank: Some(bank) } | Self::BetAtLeast { bank, .. },
                Answer::Amount(bet),
            ) if bet.money() > bank => Err(Refusal::BetOverBank { bank }),
            (Self::BetAtLeast { least, .. }, Answer::Amount(bet)) if bet < least => {
                Err(Refusal::BetUnderLeast { least })
            }
            (Self::StartingMoney, Answer::Amount(_))
            | (Self::Bet { .. }, Answer::Amount(_) | Answer::Skip)
            | (Self::BetAtLeast { .. }, Answer::Amount(_) | Answer::AllIn)
            | (Self::AnotherCard { .. }, Answer::Hit | Answer::Stand)
            | (Self::Ready, Answer::Ready)
            | (Self::RollOrHold { .. }, Answer::Roll | Answer::Hold)
            | (Self::PlayAgain | Self::Rematch, Answer::Yes | Answer::No) => Ok(()),
            _ => Err(Refusal::NotOffered),
        }
    }

    /// What is said for someone whose time runs out. With none, they give up the seat.
    pub fn safe_answer(self) -> Option<Answer> {
        match self {
            Self::StartingMoney | Self::Rematch => None,
            Self::Bet { .. } => Some(Answer::Skip),
            Self::BetAtLeast { least, .. } => Some(Answer::Amount(least)),
            Self::AnotherCard { .. } => Some(Answer::Stand),
            Self::Ready => Some(Answer::Ready),
            Self::RollOrHold { .. } => Some(Answer::Hold),
            Self::PlayAgain => Some(Answer::Yes),
        }
    }

    /// Whether a salt can ride on the answer: it is a bet, or a seat's first of the round.
    pub fn takes_salt(self) -> bool {
        matches!(self, Self::Bet { .. } | Self::BetAtLeast { .. } | Self::Ready)
    }

    /// Reads what a person typed as an answer to this question.
    pub fn read(self, typed: &str) -> Result<Answer, AnswerError> {
        let either = |yes, no| yes_or_no(typed).map(|agreed| if agreed { yes } else { no });
        match (self, tidy_answer(typed).as_str()) {
            (Self::Bet { .. }, "skip") => Ok(Answer::Skip),
            (Self::BetAtLeast { least, .. }, "skip") => Err(AnswerError::NoSkipping { least }),
            (Self::BetAtLeast { .. }, "all" | "all in" | "all-in" | "all_in") => Ok(Answer::AllIn),
            (Self::BetAtLeast { least, .. }, _)
                if typed.parse::<Stake>() == Err(AmountError::TooSmall) =>
            {
                Err(AnswerError::NoSkipping { least })
            }
            (Self::StartingMoney | Self::Bet { .. } | Self::BetAtLeast { .. }, _) => {
                Ok(Answer::Amount(typed.parse()?))
            }
            (Self::AnotherCard { .. }, "hit") => Ok(Answer::Hit),
            (Self::AnotherCard { .. }, "stand") => Ok(Answer::Stand),
            (Self::AnotherCard { .. }, _) => {
                either(Answer::Hit, Answer::Stand).map_err(|_| AnswerError::HitOrStand)
            }
            (Self::Ready, _) => Ok(Answer::Ready),
            (Self::RollOrHold { .. }, "r" | "roll") => Ok(Answer::Roll),
            (Self::RollOrHold { .. }, "h" | "hold") => Ok(Answer::Hold),
            (Self::RollOrHold { .. }, _) => Err(AnswerError::RollOrHold),
            (Self::PlayAgain | Self::Rematch, _) => either(Answer::Yes, Answer::No),
        }
    }

    /// The question in words. `rival` names the other side of a head-to-head game.
    pub fn ask(self, rival: impl fmt::Display) -> String {
        let keys = match self {
            Self::StartingMoney | Self::Bet { .. } | Self::BetAtLeast { .. } | Self::Ready => "",
            Self::AnotherCard { .. } | Self::PlayAgain | Self::Rematch => " (y/n)",
            Self::RollOrHold { .. } => " (r/h)",
        };
        self.in_full(rival) + keys
    }

    /// The question with all that it takes to answer it, for someone who cannot see the table.
    pub(crate) fn in_full(self, rival: impl fmt::Display) -> String {
        match self {
            Self::RollOrHold { mine, theirs, turn } => {
                format!("{} (you {mine}, {rival} {theirs}, turn {turn})", self.in_short())
            }
            _ => self.in_short(),
        }
    }

    /// The question, for someone who can see the table.
    pub(crate) fn in_short(self) -> String {
        match self {
            Self::StartingMoney => "Starting money".to_owned(),
            Self::Bet { bank: Some(bank) } | Self::BetAtLeast { bank, .. } => {
                format!("Bet (you have {bank})")
            }
            Self::Bet { bank: None } => "Bet".to_owned(),
            Self::AnotherCard { .. } => "Another card?".to_owned(),
            Self::Ready => "Ready?".to_owned(),
            Self::RollOrHold { .. } => "Roll or hold?".to_owned(),
            Self::PlayAgain | Self::Rematch => "Play again?".to_owned(),
        }
    }

    /// The answers that are offered besides an amount, the likelier first.
    pub fn choices(self) -> &'static [Answer] {
        match self {
            Self::StartingMoney => &[],
            Self::Bet { .. } => &[Answer::Skip],
            Self::BetAtLeast { .. } => &[Answer::AllIn],
            Self::AnotherCard { .. } => &[Answer::Hit, Answer::Stand],
            Self::Ready => &[Answer::Ready],
            Self::RollOrHold { .. } => &[Answer::Roll, Answer::Hold],
            Self::PlayAgain | Self::Rematch => &[Answer::Yes, Answer::No],
        }
    }

    /// Whether it asks about another round. People who share a keyboard answer that together.
    pub fn is_about_playing_again(self) -> bool {
        matches!(self, Self::PlayAgain | Self::Rematch)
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
    use super::*;

    fn check(question: Question, expected: Result<Answer, AnswerError>, spellings: &[&str]) {
        for typed in spellings {
            assert_eq!(question.read(typed), expected, "{typed:?}");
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
