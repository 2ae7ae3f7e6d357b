//! Turning bots' answers into exact figures and ranks, at each game.

mod pig;
mod twentyone;

use parlor_protocol::{Answer, Text};
use parlor_view::{Cell, Sheet};
use serde_json::Value;

pub(crate) use pig::PigArena;
pub(crate) use twentyone::TwentyOneArena;

/// Turns a game's answers into figures, and the figures of several bots into a ranking.
pub(crate) trait Measure: Send + Sync + 'static {
    type Figures: Send;

    /// It may take a tenth of a second.
    fn measure(&self, moves: Vec<Answer>) -> Self::Figures;

    /// The places are in the order that the bots were given.
    fn rank(&self, bots: &[(&Text, &Self::Figures)]) -> (Ranking, Vec<Place>);
}

pub(crate) struct Ranking {
    pub(super) title: String,
    /// The headings of each place's `shown`.
    pub(super) headings: &'static [&'static str],
    /// The headings of each place's `cells`.
    pub(super) columns: &'static [&'static str],
    /// What follows the table on a screen, in paragraphs.
    pub(super) details: Vec<Vec<String>>,
    /// Every pairing, at a game that has pairings.
    pub(super) pairings: Option<Sheet>,
    /// An object, with the game's own keys.
    pub(super) json: Value,
}

pub(super) struct Place {
    pub(super) rank: usize,
    /// How far it falls short of the best play.
    pub(super) distance: f64,
    /// Its figures for a person, and then for a spreadsheet.
    pub(super) shown: Vec<String>,
    pub(super) cells: Vec<Cell>,
    /// Its figures in a sentence, and then its worst positions, in words for its author.
    pub(super) verdict: String,
    pub(super) advice: Vec<String>,
    /// An object, with the game's own keys.
    pub(super) json: Value,
}

/// The bots' places in the list, the best first.
pub(crate) fn in_order(ranks: &[usize]) -> Vec<usize> {
    let mut order: Vec<usize> = (0..ranks.len()).collect();
    order.sort_by_key(|&bot| ranks[bot]);
    order
}
