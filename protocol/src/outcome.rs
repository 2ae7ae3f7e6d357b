use std::fmt::Display;

use serde::{Deserialize, Serialize};

use crate::{Net, Stake};

/// How a round ended for one player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Outcome {
    Bet { verdict: Verdict, bet: Stake },
    Race { verdict: Verdict, score: u16, against: u16, forfeit: bool },
}

impl Outcome {
    /// Won, tied or lost.
    pub fn verdict(self) -> Verdict {
        match self {
            Self::Bet { verdict, .. } | Self::Race { verdict, .. } => verdict,
        }
    }

    /// The result as a sentence about `name`.
    pub fn tell(self, name: impl Display) -> String {
        let verb = match self.verdict() {
            Verdict::Win => "wins",
            Verdict::Tie => return format!("{name} ties."),
            Verdict::Loss => "loses",
        };
        match self {
            Self::Bet { bet, .. } => format!("{name} {verb} {bet}."),
            Self::Race { forfeit: true, .. } => format!("{name} {verb} by forfeit."),
            Self::Race { score, against, .. } => format!("{name} {verb} {score} to {against}."),
        }
    }
}

/// How a round went, for one player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
