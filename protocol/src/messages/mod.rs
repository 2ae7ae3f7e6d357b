//! What a client and a server say to each other.

pub(crate) mod client;
pub(crate) mod greedy;
pub(crate) mod greeting;
pub(crate) mod lobby;
pub(crate) mod notice;
pub(crate) mod order;
pub(crate) mod server;
