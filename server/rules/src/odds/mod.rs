//! The exact odds of each game, and the hints, reviews and rankings that follow from them.
//!
//! Nothing here is sampled.

mod arena;
mod coach;
mod craps;
mod greedy;
mod hint;
mod pig;
mod review;
mod spot;
mod strategy;
#[cfg(test)]
mod tests;
mod twentyone;

use parlor_protocol::games::GameSettings;

pub use arena::{
    Arena, Contestant, HandPolicy, Leak, Measures, Policy, Slip, after_a_toss, mean_chance, ranks,
};
pub use coach::{Assessment, Choices, Coach};
pub use greedy::{BEST_GREEDY_RULE, greedy_average};
pub use hint::hint;
pub use pig::{PigOdds, RollOrHold};
pub use review::{ROUNDS_IN_A_REVIEW, review};
pub use spot::{Spot, SpotError};
pub(crate) use strategy::computer_move;
pub use twentyone::HitOrStand;

/// Whether the next use of `game`'s odds would have to solve it first, which takes a while.
pub fn needs_solving(game: GameSettings) -> bool {
    game.target().is_some_and(PigOdds::needs_solving)
}

/// Solves `game` ahead of time, so that later uses of its odds are quick.
pub fn solve(game: GameSettings) {
    if let Some(target) = game.target() {
        // A target that is too high to solve is refused again when its odds are asked for.
        let _ = PigOdds::shared(target);
    }
}
