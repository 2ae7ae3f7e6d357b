use std::cmp::Ordering;

use parlor_protocol::{Die, Ordinal, Percent, Point};

use super::breakdown::JudgedMove;
use super::wording::whole_percent;
use crate::odds::pig::RollOrHold;
use crate::odds::spot::Spot;

/// A roll or a hold. The chances are those of the side that moved.
pub(super) struct Move {
    pub(super) spot: Spot,
    pub(super) odds: RollOrHold,
    /// Nothing, for a hold.
    pub(super) rolled: Option<Die>,
    pub(super) is_absent: bool,
}

impl Move {
    /// How much better the other move was.
    pub(super) fn cost(&self) -> f64 {
        let (chance, missed) = self.chances();
        missed - chance
    }

    /// The move as the player made it, on their `turn` counted from 1.
    pub(super) fn judge(&self, turn: usize, at: Point) -> JudgedMove {
        let (did, other) = match self.rolled {
            Some(_) => ("rolled", "Holding"),
            None if self.is_absent => ("ran out of time, and so held", "Rolling"),
            None => ("held", "Rolling"),
        };
        let (spot, (chance, missed)) = (self.spot, self.chances());
        let in_figures =
            format!("{did} at {spot}. {other} wins {}, not {}.", Percent(missed), Percent(chance));
        let story = format!("{} {}", self.recall(turn), self.compare());
        JudgedMove { cost: self.cost(), at, story, in_figures }
    }

    /// The chance to win with this move, and with the other.
    fn chances(&self) -> (f64, f64) {
        let RollOrHold { roll, hold } = self.odds;
        if self.rolled.is_some() { (roll, hold) } else { (hold, roll) }
    }

    /// The words that follow a rival's name.
    pub(super) fn as_a_rivals_slip(&self) -> String {
        let (points, standing) = (self.spot.turn, self.standing());
        match self.rolled {
            Some(_) => format!("risked {points} points when {standing}, and should have held"),
            None => format!("held with {points} points when {standing}, and should have rolled"),
        }
    }

    fn standing(&self) -> String {
        let Spot { mine, theirs, .. } = self.spot;
        let place = match mine.cmp(&theirs) {
            Ordering::Less => "behind",
            Ordering::Equal => "tied",
            Ordering::Greater => "ahead",
        };
        format!("{place} {mine} to {theirs}")
    }

    fn recall(&self, turn: usize) -> String {
        let points = self.spot.turn;
        let did = match self.rolled {
            Some(die) => format!("risked {points} points on another roll, and got a {die}"),
            None if self.is_absent => format!("ran out of time, and so held {points} points"),
            None => format!("held with {points} points"),
        };
        format!("On your {} turn, {}, you {did}.", Ordinal(turn), self.standing())
    }

    fn compare(&self) -> String {
        let RollOrHold { roll, hold } = self.odds;
        let (best, other) =
            if hold > roll { ("Holding", "rolling") } else { ("Rolling", "holding") };
        let was = if self.cost() > 0.0 { "better" } else { "right" };
        let (high, low) = (whole_percent(roll.max(hold)), whole_percent(roll.min(hold)));
        if high == low {
            format!("{best} was {was}, but only just.")
        } else {
            format!("{best} was {was}: it wins {high} of the time, and {other} only {low}.")
        }
    }
}
