use std::fmt;

use parlor_protocol::{Answer, Percent};
use serde::{Deserialize, Serialize};

use super::policy::Policy;
use crate::odds::pig::{PigOdds, RollOrHold};
use crate::odds::spot::Spot;

/// A position where a policy makes the worse move.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Leak {
    pub spot: Spot,
    pub moves: RollOrHold,
    /// How often the position comes up in a game against perfect play.
    pub visits: f64,
}

impl Leak {
    /// What it takes from the chance to beat perfect play.
    pub fn loss(&self) -> f64 {
        self.visits * (self.moves.roll - self.moves.hold).abs()
    }

    pub fn what_it_does(&self) -> &'static str {
        if self.moves.best() == Answer::Roll { "holds" } else { "rolls" }
    }

    /// In how many games.
    pub fn how_often(&self) -> String {
        format!("1 in {:.0}", self.visits.recip().ceil())
    }
}

/// A sentence for the bot's author.
impl fmt::Display for Leak {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Spot { mine, theirs, turn, .. }, RollOrHold { roll, hold }) = (self.spot, self.moves);
        let (own, best) = (Percent(roll.min(hold)), Percent(roll.max(hold)));
        let better = if self.moves.best() == Answer::Roll { "rolling" } else { "holding" };
        write!(
            f,
            "With {mine} points to the other's {theirs} and {turn} in the turn, it {}: that wins {own}, \
             where {better} wins {best}. This comes up in {} games.",
            self.what_it_does(),
            self.how_often()
        )
    }
}

/// Every leak that play can come to. Together they are all that a policy lacks of being perfect.
pub(super) fn all(policy: &Policy, visits: &[f64], odds: &PigOdds) -> impl Iterator<Item = Leak> {
    let visited = Spot::turn_starts(policy.target()).zip(visits).filter(|it| *it.1 > 0.0);
    visited.flat_map(|(start, &turns)| {
        let mut by_total: Vec<RollOrHold> = odds.turn(start).map(|(_, moves)| moves).collect();
        by_total.reverse();
        policy.stops(start).filter(|stop| stop.spot.turn > 0).filter_map(move |stop| {
            let moves = by_total[usize::from(stop.spot.turn)];
            let is_worse = stop.holds != (moves.best() == Answer::Hold);
            is_worse.then_some(Leak { spot: stop.spot, moves, visits: turns * stop.chance })
        })
    })
}
