//! The Parlor client: a link to a server, one model, and the views that present it.
//!
//! To write a program that plays, start with [`link`].

// The layers, from the top: cli, ssh, guest, ui, bots, runtime, model, link.
// Each uses only those after it.

mod bots;
mod cli;
mod failure;
// Tests build it too, so that it cannot fall behind the model.
#[cfg(any(fuzzing, test))]
pub mod fuzzing;
mod guest;
pub mod link;
mod model;
mod runtime;
mod ssh;
mod ui;

pub use cli::run;
pub use model::audit;
