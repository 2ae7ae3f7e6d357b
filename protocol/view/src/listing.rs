//! The lobby's lists.

use std::num::NonZeroUsize;

use parlor_protocol::games::GameSettings;
use parlor_protocol::{Listing, Name, PlayerId, RankedBy, SeatCount, TableCode};
use serde::Serialize;
use ts_rs::TS;

use crate::button::Button;
use crate::offer::{Action, Offer, Prominence};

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
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct ListingView {
    pub code: TableCode,
    /// Short enough for a column, such as `Pig 100`.
    pub title: String,
    pub players: Vec<Name>,
    /// Theirs, in the same order.
    pub ids: Vec<PlayerId>,
    pub seats: SeatCount,
    /// How many wait for one of them.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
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
            title: short_title(game),
            players: listing.players.clone(),
            ids: listing.ids.clone(),
            seats: game.seats(),
            queued: NonZeroUsize::new(listing.queued()),
            state: table_state(listing),
            is_inviting: free_seats > 0 && !deserted,
            offers: (free_seats > 0).then_some(sit).into_iter().chain([watch]).collect(),
        }
    }
}

/// The game's name, with its target if it has one.
pub fn short_title(game: GameSettings) -> String {
    match (game, game.target()) {
        (GameSettings::Match(_), _) => format!("{} match", game.name()),
        (GameSettings::WinnerStays(_), Some(target)) => format!("{} {target} + queue", game.name()),
        (_, Some(target)) => format!("{} {target}", game.name()),
        (_, None) => game.name().to_owned(),
    }
}

/// How the table stands, in a word.
pub fn table_state(listing: &Listing) -> &'static str {
    match listing {
        Listing { deserted: true, .. } => "paused",
        Listing { started: true, .. } => "playing",
        Listing { started: false, .. } => "waiting",
    }
}
