use std::fmt;

use parlor_protocol::Target;
use parlor_protocol::games::pig::{Phase, Pig, rival};
use serde::{Deserialize, Serialize};

/// A position in an undecided game of Pig, as the side with the die sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Spot {
    pub mine: u16,
    pub theirs: u16,
    pub turn: u16,
    pub target: Target,
}

/// Scores with which the game is over already.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SpotError {
    #[error("You have won already: score plus turn total must be below the target of {0}.")]
    Won(Target),
    #[error("They have won already: their score must be below the target of {0}.")]
    Lost(Target),
}

impl Spot {
    pub fn new(mine: u16, theirs: u16, turn: u16, target: Target) -> Result<Self, SpotError> {
        if mine.saturating_add(turn) >= target.get() {
            Err(SpotError::Won(target))
        } else if theirs >= target.get() {
            Err(SpotError::Lost(target))
        } else {
            Ok(Self { mine, theirs, turn, target })
        }
    }

    pub(super) fn opening(target: Target) -> Self {
        Self { mine: 0, theirs: 0, turn: 0, target }
    }

    /// Where the side with the die stands, unless no one has it or the game is decided.
    pub(crate) fn of(game: &Pig) -> Option<Self> {
        let Phase::Turn { seat, total } = game.phase else { return None };
        Self::new(game.scores[seat], game.scores[rival(seat)], total, game.settings.target).ok()
    }

    /// Every pair of scores as a turn begins, in the order of [`Self::scores_place`].
    pub(super) fn turn_starts(target: Target) -> impl DoubleEndedIterator<Item = Self> {
        let with =
            move |mine| (0..target.get()).map(move |theirs| Self { mine, theirs, turn: 0, target });
        (0..target.get()).flat_map(with)
    }

    /// Where the other side stands if this one holds.
    pub(super) fn passed(self) -> Self {
        Self { mine: self.theirs, theirs: self.mine + self.turn, turn: 0, ..self }
    }

    /// A place in a list that has an entry for each pair of scores.
    pub(super) fn scores_place(self) -> usize {
        usize::from(self.mine) * usize::from(self.target.get()) + usize::from(self.theirs)
    }

    /// The points that this side and the other lacked as the turn began.
    pub(super) fn needs(self) -> (u16, u16) {
        (self.target.get() - self.mine, self.target.get() - self.theirs)
    }
}

impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{} to {}, turn {}", self.mine, self.theirs, self.turn))
    }
}
