//! Giving up a seat, a name or the program, and asking first where that costs something.

pub(crate) mod shutdown;
pub(crate) mod sign_out;
