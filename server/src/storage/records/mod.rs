//! The values that are stored.
//!
//! Those that derive `Serialize` are stored as JSON, so their fields' names are part of the format.

pub(crate) mod account;
pub(crate) mod greedy;
pub(crate) mod ladder;
pub(crate) mod name_keys;
pub(crate) mod restrictions;
pub(crate) mod student;
pub(crate) mod table;
pub(crate) mod tournament;
