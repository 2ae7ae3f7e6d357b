//! Pig players that are programs. They run on this computer, and never on a server.

mod bot;
mod command_line;
mod player;
mod process;
mod query;
mod ranking;
mod replies;

pub(crate) use bot::Bot;
pub(crate) use player::{Player, marked};
pub(crate) use query::Questions;
pub(crate) use ranking::Ranking;
