//! The lobby's lists.

use serde::Serialize;

use super::button::Button;
use super::offer::{Action, Offer, Prominence};
use crate::games::GameSettings;
use crate::{Listing, Name, SeatCount, TableCode};

/// How to read the standings.
pub const STANDINGS_NOTE: &str =
    "Wins-ties-losses. Ranked by wins at Pig between people, then by fewest losses.";

/// A public table, as the lobby shows it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct ListingView {
    pub code: TableCode,
    /// Short enough for a column, such as `Pig 100`.
    pub title: String,
    pub players: Vec<Name>,
    pub seats: SeatCount,
    /// Waiting, playing or paused.
    pub state: &'static str,
    /// Someone who sat down here would have company.
    pub is_inviting: bool,
    /// The likelier first. There is always one.
    pub offers: Vec<Offer>,
}

impl ListingView {
    pub fn of(listing: &Listing) -> Self {
        let &Listing { code, game, free_seats, deserted, .. } = listing;
        let sit = Offer::new(Action::Sit(code), Button::new("Join", ""), Prominence::Main);
        let watch = Offer::new(Action::Watch(code), Button::new("Watch", "w"), Prominence::Tool);
        Self {
            code,
            title: game.short_title(),
            players: listing.players.clone(),
            seats: game.seats(),
            state: listing.state(),
            is_inviting: free_seats > 0 && !deserted,
            offers: (free_seats > 0).then_some(sit).into_iter().chain([watch]).collect(),
        }
    }
}

impl GameSettings {
    /// The game's name, with its target if it has one.
    #[doc(hidden)]
    pub fn short_title(self) -> String {
        match self.target() {
            Some(target) => format!("{} {target}", self.name()),
            None => self.name().to_owned(),
        }
    }
}
