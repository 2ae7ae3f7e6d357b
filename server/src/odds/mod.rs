//! The exact odds of each game, and the hints, reviews and rankings that follow from them.
//!
//! Nothing here is sampled, and all but `prepare` is pure.

mod arena;
mod craps;
mod hint;
mod percent;
mod pig;
mod review;
mod spot;
#[cfg(test)]
mod tests;
mod twentyone;

pub use arena::{Arena, Contestant, Leak, Policy};
pub(crate) use hint::hint;
use parlor_protocol::games::GameSettings;
pub use percent::Percent;
pub use pig::{PigOdds, RollOrHold};
pub(crate) use review::review;
pub use spot::{Spot, SpotError};
pub use twentyone::HitOrStand;

/// Solves `game` on another thread if need be, so that asking for its odds then holds up no one.
pub(crate) async fn prepare(game: GameSettings) {
    if let GameSettings::Pig(pig) = game
        && PigOdds::needs_solving(pig.target)
    {
        // It fails only as the server stops.
        let _ = tokio::task::spawn_blocking(move || PigOdds::shared(pig.target)).await;
    }
}
