//! The `parlor` program: its command line, its files and its terminal, and any room that it hosts.

mod cli;
mod network;
mod runtime;
mod terminal;

pub use cli::run;
pub use network::dial::{dial, meet};
