use std::time::Duration;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::games::GameSettings;
use crate::values::id::PlayerId;

/// What a player chooses when opening a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Settings {
    pub game: GameSettings,
    /// Unlisted, with a code that is too long to guess.
    #[serde(default)]
    pub private: bool,
}

impl From<GameSettings> for Settings {
    fn from(game: GameSettings) -> Self {
        Self { game, private: false }
    }
}

/// What the server lays down for a table. The default is an ordinary, open-ended one.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Terms {
    /// The draws come from a list, so nothing here counts.
    pub rehearsal: bool,
    /// If any, the only players who may sit, in seat order. The first of them starts.
    pub reserved: Vec<PlayerId>,
    /// The table closes after one round, with no rematch.
    pub single_round: bool,
    /// A player who is not present for this long gives up the seat, even if no one else is.
    /// One who runs out of time twice running gives it up at once.
    pub forfeit_seconds: Option<u32>,
}

/// Long enough for an opener who is there to start, and short enough not to strand the others.
pub const ANYONE_STARTS_AFTER: Duration = Duration::from_secs(30);
