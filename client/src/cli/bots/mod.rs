//! The commands that run or print a bot.

pub(super) mod against;
pub(super) mod arena;
mod options;
pub(super) mod seat;
pub(super) mod starter;
pub(super) mod submit;
