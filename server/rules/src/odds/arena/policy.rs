use parlor_protocol::games::pig::Strategy;
use parlor_protocol::{Answer, Refusal, Target};

use crate::odds::pig::PigOdds;
use crate::odds::spot::Spot;
use crate::odds::strategy::computer_move;

/// A whole way to play Pig to one target: a move for every position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Policy {
    target: Target,
    /// A bit for each of [`Self::spots`], from the lowest of the first byte. A ladder stores these.
    holds: Vec<u8>,
}

/// A turn total that a policy can come to.
pub(super) struct Stop {
    pub(super) spot: Spot,
    /// The chance that the turn comes to this total.
    pub(super) chance: f64,
    pub(super) holds: bool,
}

impl Policy {
    /// Every position in which a player can be asked. No score or turn total is ever 1.
    pub fn spots(target: Target) -> impl Iterator<Item = Spot> + Clone {
        let scores = (0..target.get()).filter(|&score| score != 1);
        scores.clone().flat_map(move |mine| {
            scores.clone().flat_map(move |theirs| {
                (2..target.get() - mine).map(move |turn| Spot { mine, theirs, turn, target })
            })
        })
    }

    /// The policy that gives these answers, in the order of [`Self::spots`].
    pub fn answering(target: Target, answers: impl IntoIterator<Item = Answer>) -> Self {
        let mut policy = Self { target, holds: vec![0; Self::bytes_for(target)] };
        Self::spots(target).zip(answers).for_each(|(spot, answer)| policy.set(spot, answer));
        policy
    }

    /// Nothing, if there are too many bytes or too few.
    pub fn from_bits(target: Target, holds: Vec<u8>) -> Option<Self> {
        (holds.len() == Self::bytes_for(target)).then_some(Self { target, holds })
    }

    pub fn bits(&self) -> &[u8] {
        &self.holds
    }

    pub fn bytes_for(target: Target) -> usize {
        let scores = (0..target.get()).filter(|&score| score != 1);
        let totals = scores.clone().map(|mine| usize::from(target.get() - mine).saturating_sub(2));
        (totals.sum::<usize>() * scores.count()).div_ceil(8)
    }

    /// How the computer plays.
    pub fn built_in(strategy: Strategy, target: Target) -> Result<Self, Refusal> {
        let odds = PigOdds::shared(target)?;
        if strategy != Strategy::Perfect {
            let answers = Self::spots(target).map_while(|spot| computer_move(strategy, spot));
            return Ok(Self::answering(target, answers));
        }
        // One pass gives a whole turn, where asking about each total would take a pass for each.
        let mut policy = Self::answering(target, []);
        for start in Spot::turn_starts(target) {
            odds.turn(start).for_each(|(spot, moves)| policy.set(spot, moves.best()));
        }
        Ok(policy)
    }

    pub fn target(&self) -> Target {
        self.target
    }

    /// The move at a spot with this policy's target.
    pub fn answer(&self, spot: Spot) -> Answer {
        if place(spot).is_some_and(|it| self.bit(it)) { Answer::Hold } else { Answer::Roll }
    }

    /// Each total that the turn from `start` can come to without winning, the lowest first.
    pub(super) fn stops(&self, start: Spot) -> impl Iterator<Item = Stop> {
        // The chance to land on the present total, and on each of the six above it.
        let mut landing = [1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0];
        let first = place(Spot { turn: 2, ..start });
        let stops = (0..start.needs().0).map_while(move |turn| {
            let spot = Spot { turn, ..start };
            let holds = turn >= 2 && first.is_some_and(|it| self.bit(it + usize::from(turn) - 2));
            let [chance, one, two, three, four, five, six] = landing;
            let can_go_on = chance + one + two + three + four + five + six > 0.0;
            let face = if holds { 0.0 } else { chance / 6.0 };
            landing = [one, two + face, three + face, four + face, five + face, six + face, 0.0];
            can_go_on.then_some(Stop { spot, chance, holds })
        });
        stops.filter(|stop| stop.chance > 0.0)
    }

    fn bit(&self, place: usize) -> bool {
        self.holds[place / 8] & (1 << (place % 8)) != 0
    }

    /// Each spot is set at most once.
    fn set(&mut self, spot: Spot, answer: Answer) {
        if let Some(place) = place(spot) {
            self.holds[place / 8] |= u8::from(answer == Answer::Hold) << (place % 8);
        }
    }
}

/// Its number among [`Policy::spots`], if it is one. In any other, a policy rolls.
fn place(spot: Spot) -> Option<usize> {
    let [target, mine, theirs, turn] =
        [spot.target.get(), spot.mine, spot.theirs, spot.turn].map(usize::from);
    if mine == 1 || theirs == 1 || turn < 2 || mine + turn >= target {
        return None;
    }
    // Each score has one turn total fewer than the one before, and a score of 1 has none.
    let totals = |score| target - score - 2;
    let before = mine * (totals(0) + totals(mine) + 1) / 2 - if mine > 1 { totals(1) } else { 0 };
    Some(before * (target - 1) + theirs.saturating_sub(1) * totals(mine) + turn - 2)
}
