//! Being at a table, live or replayed, and checking its draws.

pub(crate) mod audit;
pub(crate) mod copy;
pub(crate) mod current;
pub(crate) mod replay;
pub(crate) mod reviews;
pub(crate) mod session;
pub(crate) mod stored_round;
