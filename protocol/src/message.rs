//! What is said after the greeting. Variants are only ever appended.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::games::GameSettings;
use crate::{
    Answer, Event, EventNumber, ExplainedReview, Goodbye, Listing, Notice, Order, Page, Played,
    PlayerId, Question, RankedBy, Refusal, RoundId, Salt, Seat, Seats, Secret, Series, Settings,
    Standing, Table, TableCode, TableId, Text, TournamentListing, TournamentReport, UnixTime,
    Visitor,
};

/// All that a client sends after the greeting.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ClientMessage {
    /// The answer to a ping.
    Pong,
    Request(Request),
}

/// Something that a client asks for. Each gets one [`Reply`], in order, after its effects.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Request {
    Move(Move),
    /// A page of the public tables, newest first, from before this one if given.
    Tables {
        before: Option<TableId>,
    },
    Open(Settings),
    Join(TableCode),
    /// Gives up a seat. For someone already gone, it says that they have seen how it ended.
    Leave(TableCode),
    Start,
    Rebuy,
    /// A key was pressed, so the player is not away.
    Here,
    SetPin(Secret),
    Watch(TableCode),
    /// A line of chat, for the table or else the lobby.
    Say(String),
    /// A page of those who are connected, from after this one if given.
    Who {
        after: Option<PlayerId>,
    },
    /// The opener takes someone out of their seat, between rounds.
    Remove(PlayerId),
    /// The opener leaves table `from` for a new one, and everyone there is invited along.
    Invite {
        from: TableCode,
        game: GameSettings,
    },
    Order(Order),
    /// A page of one's own results, newest first, from before this number if given.
    History {
        before: Option<u32>,
    },
    /// A round's record, without its first `skip` events.
    Round {
        id: RoundId,
        skip: u32,
    },
    /// A page of the standings, counting results from `since` on, without the first `skip` lines.
    Standings {
        since: Option<UnixTime>,
        skip: u32,
    },
    /// The odds as the table stands.
    Hint,
    /// A look back at the rounds that the player has finished at their latest table.
    Review,
    /// How the latest tournament stands.
    Tournament,
    /// Enters the tournament, or with `false` withdraws from it.
    SignUp(bool),
    /// A move whose reply was lost, for the table with this id. It is made now if its question is
    /// still open. Otherwise the reply is `Done` only if this very answer has been saved.
    Repeat {
        table: TableId,
        chosen: Move,
    },
    /// What the player should know before signing out.
    Account,
    /// Gives up any seat, and voids the token. The server answers with [`Goodbye::SignedOut`].
    SignOut,
    /// Like [`Self::Standings`], ranked by the contest that is named.
    StandingsBy {
        by: RankedBy,
        since: Option<UnixTime>,
        skip: u32,
    },
    /// Opens a table for those who are at table `from`, or have just left it, and invites them.
    /// Anyone with a place there may ask while leaving costs nothing, and so may a recent leaver.
    Regroup {
        from: TableCode,
        game: GameSettings,
    },
    /// How the tournament with this number stands, or else the latest.
    TournamentReport {
        number: Option<u32>,
    },
    /// A page of the room's tournaments, newest first, from before this number if given.
    Tournaments {
        before: Option<u32>,
    },
}

/// An answer, and the question that it is meant for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Move {
    pub table: TableCode,
    /// The [`Ask::id`] of the question.
    pub question: EventNumber,
    pub answer: Answer,
    /// Counts only where [`Question::takes_salt`].
    pub salt: Option<Salt>,
}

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
    /// Follows the snapshot of a Pig table that has had a game, and is as of the same event.
    Series {
        as_of: EventNumber,
        series: Series,
    },
    /// The latest tournament: on arriving, at each new round or phase, and to its entrants
    /// whenever anything in it has changed.
    Tournament(Arc<TournamentReport>),
}

/// The answer to a [`Request`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
        start: Box<Table>,
        events: Page<Event>,
    },
    Standings(Page<Standing>),
    /// These two are never sent. They keep the numbers of those after them.
    Unused8,
    Unused9,
    ExplainedReview(Box<ExplainedReview>),
    Account {
        has_pin: bool,
    },
    /// Nothing, if the room has had no tournament.
    TournamentReport(Option<Box<TournamentReport>>),
    Tournaments(Page<TournamentListing>),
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
