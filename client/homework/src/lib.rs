//! Marking students' bots: finding, confining, examining and ranking them.
//!
//! The programs run on this computer, and never on a server.

mod bot;
mod download;
mod exam;
mod files;
mod marks;
mod program;
mod questions;
mod ranking;
mod remedy;
mod report;
mod runner;
mod sandbox;
mod submission;
mod words;

pub use bot::{Bot, Field};
pub use marks::{Part, Scale};
pub use program::Language;
pub use questions::{BotGame, Game, Questions};
pub use report::{Gradebook, Report};
pub use runner::Runner;
pub use sandbox::{Confinement, probe, run_as_a_helper};
#[cfg(any(fuzzing, test))]
pub use {
    download::fuzzing::read_download, exam::fuzzing::read_program,
    report::gradebook::fuzzing::read_gradebook,
};

/// What went wrong and what to try, in one line for the person.
type Failure = Box<dyn std::error::Error + Send + Sync>;
