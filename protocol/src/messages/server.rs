//! What a server says after the greeting. Variants are only ever appended.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::greedy::GreedyUpdate;
use super::lobby::{Listing, Visitor};
use super::notice::Notice;
use crate::games::question::Question;
use crate::goodbye::Goodbye;
use crate::refusal::Refusal;
use crate::results::history::{Played, Standing};
use crate::results::ladder::LadderReport;
use crate::results::review::ExplainedReview;
use crate::results::tournament::{TournamentListing, TournamentReport};
use crate::table::event::Event;
use crate::table::series::Series;
use crate::table::state::Table;
use crate::values::code::TableCode;
use crate::values::id::{EventNumber, PlayerId};
use crate::values::number::Target;
use crate::values::page::Page;
use crate::values::seat::{Seat, Seats};
use crate::values::text::{Secret, Text};

/// All that a server sends after the greeting.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ServerMessage {
    /// Asks for a pong, to show that the link is alive.
    Ping,
    Reply(Reply),
    /// The client is now at this table.
    Snapshot(Box<Snapshot>),
    Update(Arc<Update>),
    /// The client is no longer at this table.
    Departed(TableCode),
    Notice(Notice),
    /// The last message before the server hangs up.
    Goodbye(Goodbye),
    /// Follows the snapshot of a table that has had a game of Pig or a match, and is as of the same event.
    Series {
        as_of: EventNumber,
        series: Series,
    },
    /// The latest tournament: on arriving, at each new round or phase, and to its entrants
    /// whenever anything in it has changed.
    Tournament(Arc<TournamentReport>),
    /// Those in the table's queue who are not connected. It comes before the update that it is true of.
    OfflineInQueue(Vec<PlayerId>),
    /// Follows the snapshot of a table of another game, whose people last played Pig to this.
    EarlierTarget(Target),
    /// Greedy Pig: at each step to those who play it and to the host, and to the rest now and then.
    Greedy(Box<GreedyUpdate>),
}

/// The answer to a [`crate::Request`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Reply {
    Done,
    Refused(Refusal),
    Tables(Page<Listing>),
    Who(Page<Visitor>),
    /// Lines for the person to read.
    Report(Vec<Text>),
    History(Page<Played>),
    /// Part of a [`crate::Record`].
    Round {
        #[ts(skip)]
        start: Box<Table>,
        #[ts(as = "Page<()>")]
        events: Page<Event>,
    },
    Standings(Page<Standing>),
    /// These two are never sent. They keep the numbers of those after them.
    Unused8,
    Unused9,
    ExplainedReview(Box<ExplainedReview>),
    Account {
        has_pin: bool,
        /// Whether they have ever been shown their rejoin code.
        has_code: bool,
    },
    /// Nothing, if the room has had no tournament.
    TournamentReport(#[ts(type = "object | null")] Option<Box<TournamentReport>>),
    Tournaments(Page<TournamentListing>),
    RejoinCode(Secret),
    Ladder(#[ts(type = "object")] Box<LadderReport>),
}

/// A table as it stood just before its latest round. Updates follow with all that came since.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Snapshot {
    pub table: Table,
    /// Events up to this one had happened before the client arrived.
    pub present: EventNumber,
}

/// New events, and how the table stands after them. It has no events if only the rest changed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Update {
    /// The number of the event before the first of these.
    pub after: EventNumber,
    pub events: Vec<Event>,
    /// Every open question. It is empty while more events are on their way.
    pub asks: Vec<Ask>,
    /// The seats whose players are connected.
    pub online: Seats,
}

/// An open question.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ask {
    pub seat: Seat,
    pub id: EventNumber,
    pub question: Question,
    /// If a clock is running.
    pub seconds_left: Option<u32>,
}
