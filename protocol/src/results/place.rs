//! A tournament's standings.

use std::fmt;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::history::Tally;
use crate::values::code::TableCode;
use crate::values::id::Player;

/// How far a tournament has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum TournamentPhase {
    SigningUp,
    Playing,
    Finished,
}

/// How one entrant stands. The order is by `points`, then at Pig by `opponents`, then by `margin`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Place {
    /// Equals share a rank.
    pub rank: u16,
    pub player: Player,
    /// At Pig, one for each win and each bye. At TwentyOne, up to 12 for each match.
    pub points: u16,
    pub games: Tally,
    /// The points of everyone that they were paired with, added up.
    pub opponents: u16,
    /// Their scores less their opponents', in games that were played to the end. At TwentyOne,
    /// the cents that they have won, where a forfeit loses the whole bank.
    pub margin: i32,
    pub doing: Doing,
}

/// What an entrant is doing now. `Display` says it in a word or two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Doing {
    Resting,
    /// Paired, and waiting for all the players to be free.
    Called,
    Playing(TableCode),
    /// They missed a game, and are not paired until they are back.
    Absent,
    Withdrawn,
}

impl Place {
    /// The line of someone with no results yet.
    pub fn of(player: Player) -> Self {
        let games = Tally::default();
        Self { rank: 1, player, points: 0, games, opponents: 0, margin: 0, doing: Doing::Resting }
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
