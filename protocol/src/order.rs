use std::net::IpAddr;

use serde::{Deserialize, Serialize};

use crate::{Name, Rounds, TableCode, Target, Text};

/// Something that only the host may ask for. The reply is a report of what was done.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Order {
    Announce(Text),
    Mute {
        name: Name,
        muted: bool,
    },
    Rename {
        name: Name,
        to: Name,
    },
    /// Takes a player out of their seat and the room. They may come back.
    Kick(Name),
    Ban {
        name: Name,
        banned: bool,
    },
    /// Reports a player's address and who shares it, and changes nothing.
    Trace(Name),
    BanAddress {
        address: IpAddr,
        banned: bool,
    },
    /// Reports the bans and switches that are in force.
    Restrictions,
    AllowChat(bool),
    AllowNewNames(bool),
    CloseTable(TableCode),
    /// The next person to claim this name gets it, with its seat and history.
    Release(Name),
    ReleaseAllOffline,
    /// Reports how busy the server is.
    Status,
    /// Lets people sign up.
    OpenTournament {
        target: Target,
        rounds: Rounds,
    },
    StartTournament,
    /// Stops early. The standings stay as they are.
    EndTournament,
}
