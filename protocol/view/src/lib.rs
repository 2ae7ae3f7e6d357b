//! What a player is told and offered, worked out once.
//!
//! Plain mode, the full screen and the page only lay this out. None of them decides what is on
//! offer or what it is called, and none reads a sentence to learn a fact.
//!
//! A [`TableFollower`] follows a table's events, and gives a [`TableView`] for a viewer at any moment.
//! A viewer is a list of players, since several people may share a keyboard.

#![cfg_attr(not(test), deny(clippy::disallowed_methods, clippy::disallowed_types))]

mod button;
mod form;
mod games;
mod greedy;
mod ladder;
mod listing;
mod narrate;
mod offer;
mod orders;
mod pacing;
mod qr;
mod reactions;
mod review;
mod spreadsheet;
mod table;
mod tournament;
mod warning;
mod words;

pub use button::Button;
pub use form::{Form, FormRow};
pub use games::computer::friendly_title;
pub use games::felt::{Centre, Emphasis, Hand, Holding, MomentKind, Phrase, Risk};
pub use games::how_to_play;
pub use games::setup::{
    FEWEST_IN_A_GROUP, Field, GameInfo, Keyboard, Rival, Setting, TableOptions,
};
pub use greedy::{GREEDY_RULES, GreedyView, LeaderView, read_greedy_choice};
pub use ladder::{LadderView, ladder_json, ladder_sheet};
pub use listing::{ListingView, short_title, standings_note, table_state};
pub use narrate::Narrate;
pub use offer::{Action, Offer, Prominence};
pub use orders::command::HostCommand;
pub use orders::control::{Control, Switch, warning_when_typed};
pub use orders::list::HOST_COMMANDS;
pub use pacing::{BEFORE_THE_LOBBY, Pause};
pub use qr::Qr;
pub use reactions::{REACTIONS, ReactionButton};
pub use review::{explanation_lines, lesson_line};
pub use spreadsheet::{Cell, Sheet, standings_sheet};
pub use table::ending::Ending;
pub use table::follower::TableFollower;
pub use table::leaving::Attempt;
pub use table::moment::Moment;
pub use table::podium::PodiumPlace;
pub use table::prompt::{Choice, Prompt};
pub use table::queue::Queued;
pub use table::regroup::TOGETHER;
pub use table::seat::SeatView;
pub use table::status::Status;
pub use table::story::{LineKind, RECAP_LINES, StoryLine};
pub use table::view::{TableStage, TableView, WATCHING};
pub use tournament::{PlaceView, Situation, TournamentView, tournament_sheet};
pub use warning::Warning;
pub use words::Words;
pub use words::columns::columns;
pub use words::layout::{latin_key, tidy_answer};
pub use words::list::in_a_list;
pub use words::question::{AnswerError, read_answer, yes_or_no};
pub use words::refusal::without_commands;
pub use words::rejoin_code::{CODE_ADVICE, CODE_OFFER};
pub use words::results::{describe_result, tournament_outcome};
pub use words::timed::TimedText;
