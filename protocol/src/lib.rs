//! What a Parlor server and its clients say to each other, and what it means.
//!
//! A [`Table`] is the fold of its [`Event`]s. The server, the client and recovery all use the one
//! [`Table::apply`], so they cannot disagree. This crate never opens a socket, reads a clock or
//! makes a random number.
//!
//! The types here are the wire format, so their fields are public. `docs/messages.md` in the
//! repository lists every field.

mod anonymiser;
mod channel;
mod chart;
mod event;
pub mod games;
mod goodbye;
mod greeting;
mod history;
mod lobby;
mod message;
mod notice;
mod order;
mod outcome;
mod question;
mod record;
mod refusal;
mod review;
mod round;
mod sentence;
mod series;
mod settings;
mod table;
mod tournament;
mod tournament_report;
mod values;
pub mod view;
pub mod wire;

pub use anonymiser::Anonymiser;
pub use channel::Channel;
pub use chart::{Axis, Chart, Marks, Point, Tick};
pub use event::{Closure, Departure, Event, QueueEvent};
pub use goodbye::Goodbye;
pub use greeting::{
    ALPN, Admission, DEFAULT_PORT, Entry, Hello, HelloReply, MDNS_SERVICE, Mismatch, Sign,
    Versions, Welcome,
};
pub use history::{Played, RankedBy, RoundResult, Standing, Tally, UnixTime};
pub use lobby::{Listing, Page, Visitor};
pub use message::{Ask, ClientMessage, Move, Reply, Request, ServerMessage, Snapshot, Update};
pub use notice::{Notice, Parting};
pub use order::{EarlyEnd, Order};
pub use outcome::{Outcome, Placing, Verdict};
pub use question::{Answer, AnswerError, Question, yes_or_no};
pub use record::{Fault, Flaw, Record, RoundId};
pub use refusal::Refusal;
pub use review::{ExplainedReview, Face, Lesson, Review};
pub use round::{Draw, Round};
pub use series::Series;
pub use settings::{Settings, Terms};
pub use table::{Misfit, Occupant, Stage, Table};
pub use tournament::{Doing, Place, TournamentPhase};
pub use tournament_report::{
    Absence, EntrantState, Interval, Pairing, TournamentGame, TournamentInfo, TournamentListing,
    TournamentReport,
};
pub use values::*;
