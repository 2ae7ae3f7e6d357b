use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::refusal::Refusal;
use crate::values::money::{Money, Stake};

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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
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
