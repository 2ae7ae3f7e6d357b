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
    pub free_seats: u8,
    pub started: bool,
    /// No one who sits there is connected.
    pub deserted: bool,
}

impl Listing {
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
