//! The lists that a lobby shows.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::games::GameSettings;
use crate::values::code::TableCode;
use crate::values::id::{Player, PlayerId, TableId};
use crate::values::name::Name;

/// A public table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Listing {
    pub id: TableId,
    pub code: TableCode,
    pub game: GameSettings,
    pub players: Vec<Name>,
    /// At a winner-stays table, the free places in its queue count too.
    pub free_seats: u8,
    pub started: bool,
    /// No one who sits there is connected.
    pub deserted: bool,
    /// Those of `players`, in the same order.
    pub ids: Vec<PlayerId>,
}

impl Listing {
    /// How many wait in the queue of a winner-stays table.
    pub fn queued(&self) -> usize {
        let places = self.game.places().saturating_sub(self.free_seats.into());
        let has_a_queue = matches!(self.game, GameSettings::WinnerStays(_));
        if has_a_queue { places.saturating_sub(self.players.len()) } else { 0 }
    }
}

/// Someone who is connected.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Visitor {
    pub player: Player,
    pub is_host: bool,
    /// The public table that they sit at.
    pub table: Option<TableCode>,
}
