//! This process's own terminal, for the two views to read from and draw on.

pub(crate) mod console;
mod events;
mod hidden_input;
#[cfg(unix)]
mod job_control;
pub(crate) mod screen;
mod stdin;
