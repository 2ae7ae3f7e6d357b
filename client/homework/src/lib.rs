//! Marking students' bots: finding, running, examining and ranking them.
//!
//! The programs run on this computer, and never on a server.

mod bot;
mod exam;
mod program;
mod questions;
mod remedy;
mod report;
mod submissions;

pub use bot::Bot;
pub use program::Language;
pub use questions::{BotGame, Questions};
pub use remedy::Remedy;
pub use report::{Entry, Measure, PigArena, Report, TwentyOneArena};
pub use submissions::Homework;

/// What went wrong and what to try, in one line for the person.
type Failure = Box<dyn std::error::Error + Send + Sync>;
