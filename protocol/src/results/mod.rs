//! What comes of play: histories, standings, reviews, tournaments and the ladder.

pub(crate) mod chart;
pub(crate) mod history;
pub(crate) mod ladder;
pub(crate) mod place;
pub(crate) mod review;
pub(crate) mod tournament;
