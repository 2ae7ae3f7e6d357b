//! The games themselves: their [`odds`], and above those the [`rules`] of a table.
//!
//! Everything here is a function of its arguments. It does no I/O, reads no clock and uses no
//! tokio, so the same code plays a live table, recovers a stored one and checks an exported round.

pub mod odds;
pub(crate) mod rules;
