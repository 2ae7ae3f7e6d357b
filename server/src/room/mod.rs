//! All that goes on in a room, whatever kind of connection its players come by.
//!
//! Each service here is handed just what it uses. [`Room`] puts them together, and routes each
//! request to one of them. Nothing here knows of a socket, a transport or HTTP: the room sees a
//! connection as a [`Peer`], and reaches it through a `ClientHandle`.
//!
//! The layers above use only what is exported here, so they cannot reach a table or storage.

mod admin;
mod advice;
mod auth;
mod chat;
mod client_handle;
mod config;
mod history;
mod lobby;
mod metrics;
mod operator;
mod outbox;
mod participant;
mod pause;
mod peer;
mod quota;
mod rate_limit;
mod recovery;
mod restrictions;
mod results;
mod rng;
mod router;
mod shutdown;
mod sign_out;
mod solver;
mod summary;
mod table;
mod table_codes;
mod table_handle;
mod tournament;
mod wall_clock;
mod warnings;
mod word_filter;

pub(crate) use admin::{Overview, Person, short_list};
pub(crate) use config::RoomConfig;
pub(crate) use metrics::{Gauge, LOST_LOG_LINES};
pub(crate) use participant::{Disconnect, Participant};
pub(crate) use peer::Peer;
pub(crate) use rate_limit::{KeyedRateLimiter, RateLimiter};
pub(crate) use recovery::SavedRoom;
pub use results::Results;
pub(crate) use router::Room;
pub(crate) use summary::Summary;
pub(crate) use table_handle::Survey;
