//! From the start screen to a room: finding a server, and signing in.

pub(crate) mod connection;
pub(crate) mod secrets;
pub(crate) mod sign_in;
