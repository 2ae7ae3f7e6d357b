//! The `parlor` program: its command line, its files and its terminal, and any room that it hosts.

mod cli;
mod runtime;
mod terminal;

pub use cli::run;
pub use runtime::dial::{dial, meet};
