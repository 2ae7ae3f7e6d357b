use serde::{Deserialize, Serialize};

use crate::games::GameSettings;
use crate::{Name, Player, TableCode, Text};

/// News that is not part of any table's history. `Display` words it for the player.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Notice {
    #[error("{seconds} second{} left to answer.", if *seconds == 1 { "" } else { "s" })]
    Hurry { seconds: u32 },
    #[error("The server cannot save, so play is paused. Ask the host to check the disk for space.")]
    CannotSave,
    #[error("The server can save again. Play goes on.")]
    SavingAgain,
    /// No name holds a colon, so no other line can pass for this one or the next.
    #[error("[chat] {from}: {text}")]
    Chat { from: Player, text: Text },
    #[error("[host]: {0}")]
    Announcement(Text),
    #[error("{from} invites you to {game}, at table {code}.")]
    Invitation { from: Name, code: TableCode, game: GameSettings },
    #[error("The host has renamed you {0}.")]
    Renamed(Name),
    #[error("[tournament]: {0}")]
    Tournament(Text),
}

impl Notice {
    /// Whether this is for one player, and not for all who are in the same place.
    pub fn is_personal(&self) -> bool {
        matches!(self, Self::Hurry { .. } | Self::Renamed(_))
    }
}
