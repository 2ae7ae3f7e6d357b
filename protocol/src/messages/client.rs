//! What a client says after the greeting. Variants are only ever appended.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::greedy::GreedyRequest;
use super::order::Order;
use crate::games::GameSettings;
use crate::games::question::Answer;
use crate::results::history::{RankedBy, UnixTime};
use crate::table::record::RoundId;
use crate::table::settings::Settings;
use crate::values::avatar::Avatar;
use crate::values::bytes::Salt;
use crate::values::code::TableCode;
use crate::values::id::{EventNumber, PlayerId, TableId};
use crate::values::reaction::Reaction;
use crate::values::text::Secret;
use crate::wire;

/// All that a client sends after the greeting.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ClientMessage {
    /// The answer to a ping.
    Pong,
    Request(Request),
}

/// Something that a client asks for. Each gets one `Reply`, in order, after its effects.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Request {
    #[ts(skip)]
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
    /// Sets a first PIN.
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
        #[serde(default)]
        skip: u32,
    },
    /// A page of the standings, counting results from `since` on, without the first `skip` lines.
    Standings {
        since: Option<UnixTime>,
        #[serde(default)]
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
    #[ts(skip)]
    Repeat {
        table: TableId,
        chosen: Move,
    },
    /// Which ways the player has of getting their name back.
    Account,
    /// Gives up any seat, and voids the token. The server answers with `Goodbye::SignedOut`.
    SignOut,
    /// Like [`Self::Standings`], ranked by the contest that is named.
    StandingsBy {
        #[serde(default)]
        by: RankedBy,
        since: Option<UnixTime>,
        #[serde(default)]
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
    ChangePin {
        old: Secret,
        new: Secret,
    },
    /// The code that gets the player's name back on another device. It is made when first asked for.
    RejoinCode,
    /// The answer to [`crate::Notice::NameClaimed`].
    HandOver(bool),
    ChooseAvatar(Avatar),
    /// It goes to everyone at the table that the player sits at, queues at or watches.
    React(Reaction),
    /// Says no to an invitation, so that those at that table need not wait.
    Decline(TableCode),
    /// Any streak or personal best that the player's latest result has made, a line each.
    Feats,
    Greedy(GreedyRequest),
    /// How the ladder of Pig bots stands.
    Ladder,
    /// The next part of a bot's answers, which starts at this byte of them.
    SendAnswers {
        at: u32,
        #[serde(with = "hex")]
        #[ts(type = "string")]
        part: Vec<u8>,
    },
    /// Enters the answers that this connection has sent. After `StillRanking`, send it again.
    Submit,
}

impl Request {
    /// Cuts a bot's answers into requests that each fit in one message. `Submit` follows them.
    pub fn sending_answers(answers: &[u8]) -> impl Iterator<Item = Self> {
        // In hex a part is twice as long, and the rest of the request needs a few bytes.
        const PART_BYTES: usize = wire::MAX_TO_SERVER / 2 - 32;
        let parts = (0..).step_by(PART_BYTES).zip(answers.chunks(PART_BYTES));
        parts.map(|(at, part)| Self::SendAnswers { at, part: part.to_vec() })
    }
}

/// An answer, and the question that it is meant for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Move {
    pub table: TableCode,
    /// The [`crate::Ask::id`] of the question.
    pub question: EventNumber,
    pub answer: Answer,
    /// Counts only where [`crate::Question::takes_salt`].
    pub salt: Option<Salt>,
}
