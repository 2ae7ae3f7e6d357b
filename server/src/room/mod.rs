//! All that goes on in a room, whatever kind of connection its players come by.
//!
//! `services` puts the room together, `entrance` lets people in, and `router` hands each request
//! to a service. Nothing here knows of a socket, a transport or HTTP: the room sees a
//! connection as a [`Peer`], and reaches it through a `ClientHandle`.
//!
//! The layers above use only what is exported here, so they cannot reach a table or storage.

mod announcer;
mod entrance;
mod greedy;
mod health;
mod ladder;
mod lobby;
mod orders;
mod participant;
mod people;
mod recovery;
mod results;
mod rng;
mod router;
mod services;
mod short_list;
mod shutdown;
mod sign_out;
mod tables;
mod time;
mod tournaments;

pub(crate) use crate::storage::records::restrictions::Bulletin;
pub(crate) use entrance::Room;
pub(crate) use greedy::{Face, SLIDES, Scene};
pub(crate) use health::metrics::{Gauge, LOST_LOG_LINES};
pub(crate) use lobby::peer::Peer;
pub(crate) use lobby::table_handle::Survey;
pub(crate) use orders::{Overview, Person};
pub(crate) use participant::{Disconnect, Participant};
pub(crate) use people::chat::ChatLine;
pub(crate) use people::claims::{Obstacle, OpenClaim};
pub(crate) use people::class_list::{ClassList, Reading};
pub(crate) use recovery::SavedRoom;
pub use results::export::Results;
pub use results::report::Report;
pub(crate) use results::report::{ReportRow, Row};
pub(crate) use results::summary::Summary;
pub use results::workbook::workbook;
pub(crate) use short_list::short_list;
pub(crate) use time::rate_limit::{KeyedRateLimiter, RateLimiter};
pub(crate) use tournaments::Highlights;
