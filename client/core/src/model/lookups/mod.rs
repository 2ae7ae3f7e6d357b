//! Asking the server for something to read, and sending a bot's answers to the ladder.

pub mod format;
pub(crate) mod ladder;
pub(crate) mod lobby;
pub(crate) mod results;

const MISFIT: &str = "The server's answer does not fit the question. Try again.";
