//! What a player is told and offered, worked out once.
//!
//! Plain mode, the full screen and the page only lay this out. None of them decides what is on
//! offer or what it is called, and none reads a sentence to learn a fact.
//!
//! A [`TableFollower`] follows a table's events, and gives a [`TableView`] for a viewer at any moment.
//! A viewer is a list of players, since several people may share a keyboard.

mod account;
mod button;
mod ending;
mod follower;
mod form;
mod listing;
mod offer;
mod order;
mod podium;
mod prompt;
mod queue;
mod regroup;
mod review;
mod seat;
mod spreadsheet;
mod story;
mod table;
mod timed;
mod tournament;

pub use account::NO_PIN_WARNING;
pub use button::Button;
pub use ending::Ending;
pub use follower::TableFollower;
pub use form::{Form, FormRow};
pub use listing::{ListingView, standings_note};
pub use offer::{ANYONE_STARTS_AFTER, Action, Offer, Prominence};
pub use order::{Warning, warning_before};
pub use podium::PodiumPlace;
pub use prompt::{AmountEntry, Choice, Prompt};
pub use queue::Queued;
pub use regroup::TOGETHER;
pub use review::explanation_lines;
pub use seat::{Presence, SeatView};
pub use spreadsheet::{as_text, csv, csv_file, standings_csv};
pub use story::{Line, LineKind, RECAP_LINES};
pub use table::{Status, TableView, WATCHING};
pub use timed::TimedText;
pub use tournament::{PlaceView, Situation, TournamentView, TournamentWait, tournament_csv};

pub use crate::games::felt::{Centre, Cue, Emphasis, Hand, Holding, Phrase};
pub use crate::games::setup::{
    FEWEST_IN_A_GROUP, Field, GameInfo, Keyboard, Rival, Setting, TableOptions,
};
