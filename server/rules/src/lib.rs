//! The games themselves: their [`odds`], the rules and [`Clocks`] of a table, [`greedy`] Pig,
//! and a player's [`Feats`].
//!
//! Everything here is a function of its arguments. It does no I/O, reads no clock and uses no
//! tokio, so the same code plays a live table, recovers a stored one and checks an exported round.

#![cfg_attr(not(test), deny(clippy::disallowed_methods, clippy::disallowed_types))]

mod clocks;
mod feats;
pub mod greedy;
pub mod odds;
mod play;
mod time;

pub use clocks::{Alarm, Attendance, Clocks};
pub use feats::Feats;
pub use play::action::Action;
pub use play::needs_odds;
pub use play::opener::{check_invite, check_regroup, check_remove};
pub use play::rehearsal::Rehearsal;
pub use play::shoe::Shoe;
pub use play::step::{EVENTS_IN_A_STEP, Position, Step};
pub use play::verify::verify;
pub use time::{RoomTime, whole_seconds};
