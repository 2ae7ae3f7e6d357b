//! What may happen at a table, and what happens next by itself. No I/O, time or tokio.
//!
//! Both [`action::decide`] and [`house::next`] only borrow the table, so nothing here can change a
//! game. They return events, and the caller applies those.

pub(crate) mod action;
mod craps;
mod house;
pub(crate) mod opener;
mod pig;
pub(crate) mod rehearsal;
pub(crate) mod shoe;
pub(crate) mod step;
#[cfg(test)]
pub(crate) mod tests;
mod twentyone;
mod twentyone_match;
pub(crate) mod verify;
mod winner_stays;

use parlor_protocol::games::{Game, GameEvent, GameSettings};
use parlor_protocol::{Answer, Seat, Stake, Table};
use shoe::Draws;

/// The rules of one game.
trait Rules {
    /// What comes of an answer that the seat's question offers.
    fn answer(&self, seat: Seat, answer: Answer, draws: &mut Draws) -> Option<GameEvent>;
    /// What the dealer, the dice or the computer does next, unless a person must act first.
    fn next(&self, draws: &mut Draws) -> Option<GameEvent>;
    /// Whether the game still needs a seat that its player has left.
    fn needs(&self, seat: Seat) -> bool;
    fn round_is_over(&self) -> bool;
    /// Whether this is a state of the game that `settings` set up. A file can claim otherwise.
    fn is_set_up_as(&self, settings: GameSettings) -> bool;

    /// The amount that a player named, if `event` came of one.
    fn amount_in(&self, _event: GameEvent) -> Option<Stake> {
        None
    }

    /// Whether there is anything to wait for before a round begins.
    fn can_begin(&self, _first_round: bool) -> bool {
        true
    }

    /// Whether the house plays by the exact odds, which take a while to work out.
    fn needs_odds(&self) -> bool {
        false
    }

    /// Whether there can be no further round.
    fn game_is_over(&self) -> bool {
        false
    }

    /// What comes of asking for more money, if this seat may.
    fn rebuy(&self, _seat: Seat) -> Option<GameEvent> {
        None
    }
}

pub fn needs_odds(table: &Table) -> bool {
    rules_of(&table.game).needs_odds()
}

fn rules_of(game: &Game) -> &dyn Rules {
    match game {
        Game::TwentyOne(game) => game,
        Game::Pig(game) => game,
        Game::Craps(game) => game,
        Game::Match(game) => &**game,
        Game::WinnerStays(game) => game,
    }
}
