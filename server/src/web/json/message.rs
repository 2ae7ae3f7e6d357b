//! The JSON of `/api/v1`. Fields and kinds may be added to it, and none may change or go.

use std::collections::BTreeMap;

use parlor_protocol::{
    ClassId, Entry, EventNumber, Goodbye, Listing, Name, Notice, Page, Parting, Place, Player,
    Refusal, Reply, Request, Rounds, Salt, Secret, Standing, TableCode, Target, Text, Token,
    TournamentGame, TournamentInfo, TournamentPhase, TournamentReport,
};
use parlor_view::{Ending, ListingView, TournamentView, without_commands};
use serde::{Deserialize, Serialize};

use super::forms::{FilledForm, GameJson};
use super::reply::ReplyView;
use super::table::TableJson;
use super::text::{parse, read};

/// A player's first message. It has no host key, which must never travel unencrypted.
#[derive(Debug, Deserialize)]
#[serde(expecting = "an object with a name and a token")]
pub(crate) struct BrowserEntry {
    name: Name,
    token: Token,
    password: Option<Secret>,
    pin: Option<Secret>,
    #[serde(default)]
    run: u64,
    #[serde(default)]
    reconnecting: bool,
    #[serde(default)]
    pub(crate) only_if_seated: bool,
    /// That which the page was loaded for, and has chosen its token for. A script need not say.
    pub(crate) class: Option<String>,
}

/// A board's first message.
#[derive(Debug, Deserialize)]
#[serde(expecting = "an object, with the room's password if it has one")]
pub(crate) struct BoardEntry {
    pub(crate) password: Option<Secret>,
}

/// Any later message from a player. Each gets one reply or refusal, in order.
#[derive(Debug)]
pub(crate) enum FromBrowser {
    /// A page cannot see WebSocket pings, so this is how it learns that the connection is alive.
    Ping,
    Answer(TypedAnswer),
    /// Asks for a form's rows.
    Form(FilledForm),
    NewTable(FilledForm),
    Request(Request),
}

/// An answer as a person would type it.
#[derive(Debug, Deserialize)]
#[serde(expecting = "an object with a question and a text")]
pub(crate) struct TypedAnswer {
    pub(crate) question: EventNumber,
    pub(crate) text: String,
    pub(crate) salt: Option<Salt>,
}

/// What the server sends. Each `text` is a sentence to show.
#[derive(Debug, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(crate) enum ToBrowser<'a> {
    Welcome {
        you: &'a Player,
        room: &'a Text,
        link: &'a str,
        contests: &'static [&'static str],
        games: Vec<GameJson>,
        seat: Option<TableCode>,
        missed: Option<&'a Parting>,
    },
    Reply {
        reply: &'a Reply,
        lines: Vec<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        view: Option<Box<ReplyView<'a>>>,
    },
    Refused {
        refusal: Refusal,
        text: String,
    },
    Table(&'a TableJson),
    Departed {
        code: TableCode,
        result: Vec<String>,
        ending: Option<&'a Ending>,
    },
    Notice {
        notice: &'a Notice,
        text: String,
    },
    Tournament {
        view: Box<TournamentView<'a>>,
    },
    Goodbye {
        goodbye: &'a Goodbye,
        text: String,
    },
    /// The board's welcome.
    Room {
        room: &'a Text,
        #[serde(flatten)]
        ways_in: &'a WaysIn,
        contests: &'static [&'static str],
    },
    Board(&'a BoardJson<'a>),
}

/// What the host shows to the class.
#[derive(Debug, Serialize)]
pub(crate) struct WaysIn {
    pub(crate) link: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) ssh: Option<String>,
}

/// What the board shows. It has no private table.
#[derive(Debug, Serialize)]
pub(crate) struct BoardJson<'a> {
    pub(crate) players: usize,
    pub(crate) tables: &'a Page<Listing>,
    pub(crate) listings: Vec<ListingView>,
    /// At those of the tables where a race, such as Pig, is under way.
    pub(crate) scores: BTreeMap<TableCode, [u16; 2]>,
    /// Nothing, while storage cannot be read.
    pub(crate) standings: Option<Page<Standing>>,
    /// The contest that they are ranked by.
    pub(crate) ranked_by: &'static str,
    pub(crate) tournament: Option<PigTournament>,
    pub(crate) tournament_view: Option<TournamentView<'a>>,
    /// The tournament's heading, if there is one.
    pub(crate) lines: Vec<String>,
}

/// The plain figures of a tournament at Pig.
#[derive(Debug, Serialize)]
pub(crate) struct PigTournament {
    target: Target,
    rounds: Rounds,
    round: u16,
    phase: TournamentPhase,
    places: Vec<Place>,
}

impl PigTournament {
    pub(crate) fn of(report: &TournamentReport) -> Option<Self> {
        let TournamentInfo { game, rounds, round, phase, .. } = report.info;
        let TournamentGame::Pig(target) = game else { return None };
        Some(Self { target, rounds, round, phase, places: report.places_with_newcomers() })
    }
}

/// A class as the page is told it, and says it back. It is empty in a room that is no class.
pub(crate) fn class_attribute(class: Option<ClassId>) -> String {
    class.map(|class| class.to_string()).unwrap_or_default()
}

impl From<BrowserEntry> for Entry {
    fn from(entry: BrowserEntry) -> Self {
        let BrowserEntry { name, token, password, pin, run, reconnecting, .. } = entry;
        Self { token, name, password, pin, host_key: None, run, reconnecting }
    }
}

impl FromBrowser {
    pub(crate) fn read(text: &str) -> Result<Self, Text> {
        let mut value = parse(text)?;
        let mut take = |key| value.get_mut(key).map(serde_json::Value::take);
        if let Some(answer) = take("answer") {
            read(answer).map(Self::Answer)
        } else if let Some(form) = take("form") {
            read(form).map(Self::Form)
        } else if let Some(form) = take("new_table") {
            read(form).map(Self::NewTable)
        } else if value == "ping" {
            Ok(Self::Ping)
        } else {
            read(value).map(Self::Request)
        }
    }
}

impl<'a> ToBrowser<'a> {
    /// The reply to a message that the room never sees.
    pub(crate) fn done(view: Option<ReplyView<'a>>) -> Self {
        Self::Reply { reply: &Reply::Done, lines: Vec::new(), view: view.map(Box::new) }
    }

    pub(crate) fn refused(refusal: Refusal) -> Self {
        Self::Refused { text: without_commands(&refusal), refusal }
    }

    pub(crate) fn unreadable(reason: &Text) -> Self {
        Self::Refused { refusal: Refusal::Malformed(reason.clone()), text: reason.to_string() }
    }
}
