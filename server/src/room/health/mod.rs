//! How the server is doing, for the host to see.

pub(super) mod metrics;
pub(super) mod warnings;
