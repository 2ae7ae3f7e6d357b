use std::collections::BTreeMap;

use parlor_protocol::Player;
use parlor_rules::odds::Measures;
use serde::{Deserialize, Serialize};

/// All that was worked out as a bot was entered. Nothing in it changes when others come or go.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct EntryFigures {
    pub(crate) measures: Measures,
    /// Its chance against each entry that was there before it, by that one's number.
    pub(crate) against: BTreeMap<u32, f64>,
    pub(crate) earlier_rank: Option<u32>,
}

/// A player's latest bot, without its answers.
pub(crate) struct StoredEntry {
    /// A later entry has a higher one.
    pub(crate) number: u32,
    pub(crate) player: Player,
    /// The JSON of its [`EntryFigures`], which is read on another thread than the database's.
    pub(crate) figures: Vec<u8>,
    pub(crate) attempts: u32,
}
