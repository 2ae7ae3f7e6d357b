//! Tables at play. Each is owned by one task, which saves a step before it tells anyone of it.
//!
//! [`Tables`] opens a table and starts its `task`. That hands each message to `commands`, which act
//! on the `live` table. [`Sequels`] takes a table's people to another. The other modules are the
//! parts that these are made of.

mod commands;
mod context;
mod groups;
mod invitations;
mod live;
mod log;
mod packed_record;
mod parting;
mod seating;
mod sequels;
mod service;
pub(super) mod solver;
mod subscribers;
mod task;

pub(super) use context::TableContext;
pub(super) use log::TableLog;
pub(super) use sequels::Sequels;
pub(super) use service::Tables;
