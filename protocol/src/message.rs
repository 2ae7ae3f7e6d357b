//! What is said after the greeting. Variants are only ever appended.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::games::GameSettings;
use crate::{
    Answer, Event, EventNumber, Name, Question, Refusal, Salt, Seat, Seats, Secret, Settings,
    Table, TableCode, TableId, Text,
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ClientMessage {
    /// The answer to a ping.
    Pong,
    Request(Request),
}

/// Something that a client asks for. Each gets one [`Reply`], in order, after its effects.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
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

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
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
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Reply {
    Done,
    Refused(Refusal),
    Tables(Page<Listing>),
}

/// A table as it stood when its current round began. Updates follow with all that came since.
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

/// Part of a long list.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Page<T> {
    pub items: Vec<T>,
    /// Whether the list goes on after these.
    pub more: bool,
}

/// A table as the lobby shows it.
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

/// How a table ended for someone who has left it, in case they did not see.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Parting {
    pub table: TableCode,
    pub lines: Vec<Text>,
}

/// News that is not part of any table's history. `Display` words it for the player.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Notice {
    #[error("{seconds} second{} left to answer.", if *seconds == 1 { "" } else { "s" })]
    Hurry { seconds: u32 },
    #[error("The server cannot save, so play is paused. Ask the host to check the disk for space.")]
    CannotSave,
    #[error("The server can save again. Play goes on.")]
    SavingAgain,
}

impl Notice {
    /// Whether this is for one player, and not for all who are in the same place.
    pub fn is_personal(&self) -> bool {
        matches!(self, Self::Hurry { .. })
    }
}

/// Why the server hangs up.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Goodbye {
    #[error("The host has stopped the server.")]
    Stopping,
    #[error("You have connected from another window, which now has your name and your seat.")]
    Replaced,
    #[error("The server could not read a message: {0}")]
    Malformed(Text),
}
