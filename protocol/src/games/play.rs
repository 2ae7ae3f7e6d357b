use super::question::Question;
use crate::values::seat::{Seat, Seats};

/// What a table needs from the game that is played at it.
pub trait Play {
    /// Someone has sat down. They play from the next round.
    fn sit(&mut self, seat: Seat);
    /// Someone has left. What they have in play stays until it is settled.
    fn leave(&mut self, seat: Seat);
    /// A round begins. `opener` is the seat of whoever runs the table.
    fn begin_round(&mut self, opener: Seat);
    /// The round is over, or cut short with its bets returned.
    fn end_round(&mut self);
    /// What the game asks `seat` now, if anything.
    fn question(&self, seat: Seat) -> Option<Question>;
    /// The people who could play another round.
    fn contenders(&self) -> Seats;
    /// Whether `seat` would lose anything by leaving in this round.
    fn has_a_stake(&self, seat: Seat) -> bool;

    /// How contenders are asked whether they go on.
    fn again(&self) -> Question {
        Question::PlayAgain
    }
}
