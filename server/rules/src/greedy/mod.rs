//! Greedy Pig: the [`Game`] as the sum of its events, and the [`Lesson`] in a finished one.

mod game;
mod lesson;
#[cfg(test)]
mod tests;

pub use game::{Event, Game, MOST_PLAYERS, Setup};
pub use lesson::{Decision, Lesson, Ones, Pupil};
