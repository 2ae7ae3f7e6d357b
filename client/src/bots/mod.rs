//! Players that are programs. They run on this computer, and never on a server.

mod bot;
mod exam;
mod homework;
mod player;
mod program;
mod questions;
mod remedy;
mod report;

pub(crate) use bot::Bot;
pub(crate) use homework::Homework;
pub(crate) use player::{Player, marked};
pub(crate) use program::Language;
pub(crate) use questions::{BotGame, Questions};
pub(crate) use remedy::Remedy;
pub(crate) use report::{Entry, Measure, PigArena, Report, TwentyOneArena};
