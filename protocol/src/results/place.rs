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

/// How one entrant stands. The order is by `points`, and then by the tie-breaks of the tournament's game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Place {
    /// Equals share a rank.
    pub rank: u16,
    pub player: Player,
    /// At Pig, one for each win and each bye. At TwentyOne, up to 12 for each match.
    pub points: u16,
    pub games: Tally,
    /// The points of everyone that they were paired with in a round, added up.
    pub opponents: u16,
    /// Their scores less their opponents'. At TwentyOne, the cents that they have won.
    pub margin: i32,
    pub doing: Doing,
    /// Their own scores at Pig, added up.
    pub scored: u32,
    /// The byes that their tie-breaks allow for.
    pub byes: u16,
    /// The same for forfeits and missed rounds.
    pub missed: u16,
    /// The wins in a row that end with their latest game.
    pub streak: u16,
    /// Why they forfeited their latest game, if they did.
    pub last_forfeit: Option<Absence>,
    /// They have made no move, and so are listed after all who have.
    pub is_a_no_show: bool,
}

/// What an entrant is doing now. `Display` says it in a word or two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Doing {
    Resting,
    /// Paired, and waiting for all the players to be free. In a timed tournament, at another table.
    Called,
    Playing(TableCode),
    /// They missed a game, and are not paired until they are back.
    Absent,
    Withdrawn,
}

/// Why an entrant is not playing their game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Absence {
    Offline,
    /// They sit at another table.
    Elsewhere,
    /// They have their seat, and do not answer.
    Away,
    Left,
    Withdrew,
    Kicked,
}

impl Place {
    /// The line of someone with no results yet.
    pub fn of(player: Player) -> Self {
        Self {
            rank: 1,
            player,
            points: 0,
            games: Tally::default(),
            opponents: 0,
            margin: 0,
            doing: Doing::Resting,
            scored: 0,
            byes: 0,
            missed: 0,
            streak: 0,
            last_forfeit: None,
            is_a_no_show: false,
        }
    }

    /// Whether the ranks among `places` mean anything, which they do not until someone has a point.
    pub fn are_ranked(places: &[Self]) -> bool {
        places.iter().any(|place| place.points > 0)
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
