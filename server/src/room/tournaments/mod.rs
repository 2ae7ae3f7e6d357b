//! Tournaments, Swiss or timed, played at ordinary tables that know nothing of them.
//!
//! Every change is saved before anyone is told of it, and results are read from the stored games,
//! so a restart picks up wherever the last run stopped.

mod archive;
mod broadcast;
#[cfg(test)]
mod fixtures;
pub(super) mod orders;
mod pairing;
mod report;
mod scheduler;
mod service;
mod spotlight;
mod standings;

pub(super) use archive::{list_tournaments, look_up_tournament, places_in, stored_tournament};
pub(super) use scheduler::Scheduler;
pub(super) use service::Tournaments;
pub(crate) use spotlight::Highlights;
