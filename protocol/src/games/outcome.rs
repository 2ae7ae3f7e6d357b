use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::values::money::{Money, Net, Stake};

/// How a round ended for one player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Bet { verdict: Verdict, bet: Stake },
    Race { verdict: Verdict, score: u16, against: u16, forfeit: bool },
    Match(Placing),
}

/// Where a player finished in a TwentyOne match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Placing {
    /// One more than the number who did better.
    pub place: u8,
    /// How many have this place, the player included.
    pub equals: u8,
    /// How many began the match.
    pub entrants: u8,
    pub bank: Money,
    pub forfeit: bool,
}

impl Outcome {
    pub fn verdict(self) -> Verdict {
        match self {
            Self::Bet { verdict, .. } | Self::Race { verdict, .. } => verdict,
            Self::Match(placing) => placing.verdict(),
        }
    }

    /// Where the player finished, if this is the outcome of a match.
    pub fn placing(self) -> Option<Placing> {
        match self {
            Self::Match(placing) => Some(placing),
            Self::Bet { .. } | Self::Race { .. } => None,
        }
    }
}

impl Placing {
    /// A shared first place is a tie, and so is a match played alone. With no money no one wins.
    pub fn verdict(self) -> Verdict {
        match self {
            Self { entrants: 1, .. } => Verdict::Tie,
            Self { forfeit: true, .. } | Self { bank: Money::ZERO, .. } => Verdict::Loss,
            Self { place: 1, equals: 1, .. } => Verdict::Win,
            Self { place: 1, .. } => Verdict::Tie,
            Self { .. } => Verdict::Loss,
        }
    }
}

/// How a round went, for one player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Win,
    Tie,
    Loss,
}

impl Verdict {
    /// What a bet comes to. In every game a win pays the bet once.
    pub fn pays(self, bet: Stake) -> Net {
        match self {
            Self::Win => bet.gained(),
            Self::Tie => Net::ZERO,
            Self::Loss => bet.lost(),
        }
    }
}
