//! A Swiss tournament of Pig, as everyone sees it.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Player, Rounds, TableCode, Tally, Target};

/// `Display` gives a heading: what is played, and how far it has got.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tournament {
    pub target: Target,
    pub rounds: Rounds,
    /// The round under way, or else the latest. It is 0 before the first.
    pub round: u16,
    pub phase: TournamentPhase,
    /// Best first.
    pub places: Vec<Place>,
}

/// How far a tournament has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TournamentPhase {
    SigningUp,
    Playing,
    Finished,
}

/// How one entrant stands. The order is by `points`, then `opponents`, then `margin`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Place {
    /// Equals share a rank.
    pub rank: u16,
    pub player: Player,
    /// One for each win and each bye.
    pub points: u16,
    pub games: Tally,
    /// The points of everyone that they were paired with, added up.
    pub opponents: u16,
    /// Their scores less their opponents', in games that were played to the end.
    pub margin: i32,
    pub doing: Doing,
}

/// What an entrant is doing now. `Display` says it in a word or two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Doing {
    Resting,
    /// Paired, and waiting for both players to be free.
    Called,
    Playing(TableCode),
    /// They missed a game, and are not paired until they are back.
    Absent,
    Withdrawn,
}

impl fmt::Display for Tournament {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { target, rounds, round, .. } = self;
        write!(f, "Pig to {target}, ")?;
        match (self.phase, round) {
            (TournamentPhase::SigningUp, _) => write!(f, "{}: signing up", rounds.in_words()),
            (TournamentPhase::Playing, 0) => write!(f, "{}: about to begin", rounds.in_words()),
            (TournamentPhase::Playing, _) => write!(f, "round {round} of {rounds}"),
            (TournamentPhase::Finished, _) => write!(f, "finished after round {round}"),
        }
    }
}

impl fmt::Display for Doing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Resting => "",
            Self::Called => "called",
            Self::Playing(code) => code.as_str(),
            Self::Absent => "absent",
            Self::Withdrawn => "left",
        })
    }
}

impl Rounds {
    fn in_words(self) -> String {
        format!("{self} round{}", if self == Self::MIN { "" } else { "s" })
    }
}
