//! The lobby's lists.

use std::num::NonZeroUsize;

use serde::Serialize;

use super::button::Button;
use super::offer::{Action, Offer, Prominence};
use crate::games::GameSettings;
use crate::{Listing, Name, RankedBy, SeatCount, TableCode};

/// How to read the standings.
pub fn standings_note(by: RankedBy) -> &'static str {
    match by {
        RankedBy::Pig => {
            "Wins-ties-losses. Ranked by wins at Pig between people, then by fewest losses."
        }
        RankedBy::Matches => {
            "Wins-ties-losses. Ranked by matches won, then by fewest losses. A shared one is a tie."
        }
    }
}

/// A public table, as the lobby shows it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct ListingView {
    pub code: TableCode,
    /// Short enough for a column, such as `Pig 100`.
    pub title: String,
    pub players: Vec<Name>,
    pub seats: SeatCount,
    /// How many wait for one of them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub queued: Option<NonZeroUsize>,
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
        let must_queue = listing.players.len() >= game.seats().get().into();
        let label = if must_queue { "Queue" } else { "Join" };
        let sit = Offer::new(Action::Sit(code), Button::new(label, ""), Prominence::Main);
        let watch = Offer::new(Action::Watch(code), Button::new("Watch", "w"), Prominence::Tool);
        Self {
            code,
            title: game.short_title(),
            players: listing.players.clone(),
            seats: game.seats(),
            queued: NonZeroUsize::new(listing.queued()),
            state: listing.state(),
            is_inviting: free_seats > 0 && !deserted,
            offers: (free_seats > 0).then_some(sit).into_iter().chain([watch]).collect(),
        }
    }
}

impl GameSettings {
    /// The game's name, with its target if it has one.
    pub fn short_title(self) -> String {
        match (self, self.target()) {
            (Self::Match(_), _) => format!("{} match", self.name()),
            (Self::WinnerStays(_), Some(target)) => format!("{} {target} + queue", self.name()),
            (_, Some(target)) => format!("{} {target}", self.name()),
            (_, None) => self.name().to_owned(),
        }
    }
}
