use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::values::text::Text;

/// Why the server hangs up.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error, TS)]
#[serde(rename_all = "snake_case")]
pub enum Goodbye {
    #[error("The host has stopped the server.")]
    Stopping,
    #[error("You have connected from another window, which now has your name and your seat.")]
    Replaced,
    #[error("The server could not read a message: {0}")]
    Malformed(Text),
    #[error("The host has sent you out of the room. Talk to them before you come back.")]
    Kicked,
    #[error("The host has banned you from this room. Talk to them.")]
    Banned,
    #[error("You have signed out, and this device has forgotten you.")]
    SignedOut,
    #[error("The host has erased your name and your games from this room.")]
    Forgotten,
    #[error("Your name has moved to another device, so this one has forgotten it.")]
    Moved,
}
