//! Numbers as a sentence gives them.

pub(crate) mod counted;
pub(crate) mod ordinal;
pub(crate) mod percent;
