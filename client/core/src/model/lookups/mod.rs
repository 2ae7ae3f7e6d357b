//! Asking the server for something to read. A look-up changes nothing.

pub mod format;
mod ladder;
pub(crate) mod lobby;
pub(crate) mod results;

const MISFIT: &str = "The server's answer does not fit the question. Try again.";
