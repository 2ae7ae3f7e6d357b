//! What a Parlor server and its clients say to each other.
//!
//! A [`Table`] is the fold of its [`Event`]s. The server, the client and recovery all use the one
//! [`Table::apply`], so they cannot disagree. This crate never opens a socket, reads a clock or
//! makes a random number. What a player is told of it all is in `parlor-view`.
//!
//! The types here are the wire format, so their fields are public. `docs/messages.md` in the
//! repository lists every field.

#![cfg_attr(not(test), deny(clippy::disallowed_methods, clippy::disallowed_types))]

#[cfg(feature = "channel")]
mod channel;
pub mod games;
mod goodbye;
#[cfg(feature = "channel")]
mod guests;
mod messages;
mod refusal;
mod results;
mod table;
mod values;
pub mod wire;
mod words;

pub use games::outcome::{Outcome, Placing, Verdict};
pub use games::question::{Answer, Question};
pub use games::round::{Draw, Round};
pub use goodbye::Goodbye;
pub use messages::client::{ClientMessage, Move, Request};
pub use messages::greedy::{
    GreedyChoice, GreedyOrder, GreedyPart, GreedyPhase, GreedyProof, GreedyRequest, GreedyStatus,
    GreedyUpdate, Leader, RollId, Stance,
};
pub use messages::greeting::{
    ALPN, Admission, DEFAULT_PORT, Entry, Hello, HelloReply, Intent, MDNS_SERVICE, Mismatch, Sign,
    Versions, Welcome,
};
pub use messages::lobby::{Listing, Visitor};
pub use messages::notice::{Notice, Parting};
pub use messages::order::{Claimants, EarlyEnd, LadderOrder, Order};
pub use messages::server::{Ask, Reply, ServerMessage, Snapshot, Update};
pub use refusal::Refusal;
pub use results::chart::{Axis, Chart, Marks, Point, Tick};
pub use results::history::{Played, RankedBy, RoundResult, Standing, Tally, UnixTime};
pub use results::ladder::{BotFigures, LadderPlace, LadderReport, OwnEntry};
pub use results::place::{Absence, Doing, Place, TournamentPhase};
pub use results::review::{ExplainedReview, Face, Lesson, Review};
pub use results::tournament::{
    EntrantState, Interval, Pairing, TournamentGame, TournamentInfo, TournamentListing,
    TournamentReport,
};
pub use table::event::{Closure, Departure, Event, QueueEvent};
pub use table::record::{Fault, Flaw, Record, RoundId};
pub use table::renamer::Renamer;
pub use table::series::Series;
pub use table::settings::{ANYONE_STARTS_AFTER, Settings, Terms};
pub use table::state::{Misfit, Occupant, Stage, Table};
pub use values::avatar::{Avatar, Avatars, Colour, Creature};
pub use values::bytes::{Commitment, Fingerprint, Salt, Seed, Token};
pub use values::class::{ClassId, ClassName, ClassNameError};
pub use values::code::{CodeError, TableCode};
pub use values::id::{EventNumber, LineNumber, Player, PlayerId, TableId};
pub use values::money::{AmountError, Money, Net, Stake};
pub use values::name::{Name, NameError};
pub use values::number::{Card, Die, MatchRounds, Minutes, OutOfRange, Rounds, SeatCount, Target};
pub use values::page::Page;
pub use values::punctuation::{SMART_PUNCTUATION, plain_punctuation};
pub use values::reaction::Reaction;
pub use values::seat::{BySeat, Seat, Seats};
pub use values::text::{Secret, Text, TextError, tidy};
pub use words::counted::counted;
pub use words::ordinal::Ordinal;
pub use words::percent::Percent;

#[cfg(feature = "channel")]
pub use channel::Channel;
#[cfg(feature = "channel")]
pub use guests::{GuestRoom, SSH_PLACEHOLDER};
