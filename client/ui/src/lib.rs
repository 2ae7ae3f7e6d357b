//! The two views. Each reads from and draws on a terminal that it is given, turns what the person
//! does into the model's commands, and decides nothing about what is offered.

#![cfg_attr(not(test), deny(clippy::disallowed_methods, clippy::disallowed_types))]

mod bell;
pub mod commands;
// Tests build it too, so that it cannot fall behind the model.
#[cfg(any(fuzzing, test))]
pub mod fuzzing;
pub mod plain;
#[cfg(test)]
mod tests;
pub mod tui;
