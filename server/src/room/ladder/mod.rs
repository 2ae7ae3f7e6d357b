//! The ladder, which ranks each player's latest Pig bot against the others'.
//!
//! A bot is only its answers, so nothing of a student's runs here, and no die is rolled.

mod service;
mod standings;
mod upload;

pub(crate) use service::Ladder;
pub(crate) use standings::Standings;
pub(crate) use upload::Upload;
