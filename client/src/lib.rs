//! The Parlor client: a link to a server, one model, and the views that present it.
//!
//! To write a program that plays, start with [`link`].

#[doc(hidden)]
pub mod audit;
mod bots;
mod command;
mod discovery;
mod export;
// Tests build it too, so that it cannot fall behind the model.
#[cfg(any(fuzzing, test))]
pub mod fuzzing;
pub mod link;
mod model;
mod odds;
mod options;
mod plain;
mod program;
mod sheets;
mod tui;
mod world;

pub use program::run;

/// What went wrong and what to try, in one line for the person.
type Failure = Box<dyn std::error::Error + Send + Sync>;
