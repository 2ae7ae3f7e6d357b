//! The two views. Each reads from and draws on a terminal that it is given, turns what the person
//! does into the model's commands, and decides nothing about what is offered.

mod bell;
pub(crate) mod commands;
pub(crate) mod plain;
#[cfg(test)]
mod tests;
pub(crate) mod tui;
