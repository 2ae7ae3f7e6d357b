//! The lists that a lobby shows.

use serde::{Deserialize, Serialize};

use crate::games::GameSettings;
use crate::{Name, Player, TableCode, TableId};

/// Part of a long list.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Page<T> {
    pub items: Vec<T>,
    /// Whether the list goes on after these.
    pub more: bool,
}

impl<T> Page<T> {
    /// The first `size` of `all`.
    pub fn of(size: usize, mut all: impl Iterator<Item = T>) -> Self {
        Self { items: all.by_ref().take(size).collect(), more: all.next().is_some() }
    }
}

/// A public table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
}

impl Listing {
    /// How many wait in the queue of a winner-stays table.
    pub fn queued(&self) -> usize {
        let places = self.game.places().saturating_sub(self.free_seats.into());
        let has_a_queue = matches!(self.game, GameSettings::WinnerStays(_));
        if has_a_queue { places.saturating_sub(self.players.len()) } else { 0 }
    }

    /// How the table stands, in a word.
    pub fn state(&self) -> &'static str {
        match self {
            Self { deserted: true, .. } => "paused",
            Self { started: true, .. } => "playing",
            Self { started: false, .. } => "waiting",
        }
    }
}

/// Someone who is connected.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Visitor {
    pub player: Player,
    pub is_host: bool,
    /// The public table that they sit at.
    pub table: Option<TableCode>,
}
