//! All of the SQL, in one file for each subject. Each adds its methods to `Store`.

mod class_list;
mod erasure;
mod greedy;
mod ladder;
mod merging;
mod moderation;
pub(super) mod names;
mod player_rows;
mod players;
pub(super) mod report;
mod results;
mod rounds;
mod server;
mod standings;
pub(super) mod steps;
mod tables;
mod tokens;
mod tournaments;

pub(crate) use erasure::Erasure;
pub use players::player_names;
pub(crate) use report::{KnownPlayer, StoredResult};
pub(super) use server::stored_key;
pub(crate) use standings::{Ranked, StandingsQuery};
