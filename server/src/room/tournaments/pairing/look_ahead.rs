//! Making sure that a round leaves the later ones a way to be paired with no rematch.
//!
//! A round is chosen only if the search finds a schedule for all those after it. The search depends
//! on nothing but who has met whom, so in the next round it finds that schedule again, and there is
//! always at least one round to choose.

use std::hash::{DefaultHasher, Hash, Hasher};

use parlor_protocol::Rounds;

/// In a field of this size, everyone has yet to meet half of it even in the last round. By Dirac's
/// theorem they can then be paired, whatever came before.
const LARGE_FIELD: usize = 2 * Rounds::MAX.get() as usize;
/// How many pairs one search may try. A schedule that takes more is treated as missing.
const STEPS: u32 = 20_000;

/// One round, as positions in the field, the lower first.
pub(super) type Pairs = Vec<(usize, usize)>;
/// A set of positions, as bits.
type Players = u64;

/// For each player, those whom they have not met.
#[derive(Clone)]
pub(super) struct Strangers(Vec<Players>);

impl Strangers {
    /// Gives nothing for a field that is too large to need looking ahead.
    pub(super) fn among(size: usize, have_not_met: impl Fn(usize, usize) -> bool) -> Option<Self> {
        let of = |one| {
            let others = (0..size).filter(|&other| other != one && have_not_met(one, other));
            others.map(|other| 1 << other).sum()
        };
        (size < LARGE_FIELD).then(|| Self((0..size).map(of).collect()))
    }

    /// The first of `candidates` that keeps rematches off for as many of `rounds` as can be, or
    /// else any round that does. Gives nothing if even this round must have one.
    pub(super) fn choose(
        &self,
        mut candidates: impl Iterator<Item = Pairs>,
        rounds: usize,
    ) -> Option<Pairs> {
        let most = self.0.iter().map(|strangers| strangers.count_ones() as usize).min()?;
        let (rounds, fallback) = (1..=rounds.min(most))
            .rev()
            .find_map(|rounds| Some((rounds, self.schedule(rounds)?)))?;
        let is_safe =
            |pairs: &Pairs| self.after(pairs).and_then(|it| it.schedule(rounds - 1)).is_some();
        candidates.find(is_safe).or(Some(fallback))
    }

    /// Gives nothing if any of `pairs` have met.
    fn after(&self, pairs: &Pairs) -> Option<Self> {
        let mut after = self.clone();
        pairs.iter().for_each(|&(one, other)| after.toggle(one, other));
        pairs.iter().all(|&(one, other)| self.0[one] & 1 << other != 0).then_some(after)
    }

    /// The first round of a schedule of that many.
    pub(super) fn schedule(&self, rounds: usize) -> Option<Pairs> {
        let mut search = Search { strangers: self.clone(), pairs: Vec::new(), steps_left: STEPS };
        search
            .complete(0, rounds)
            .then(|| search.pairs.into_iter().take(self.0.len() / 2).collect())
    }

    fn toggle(&mut self, one: usize, other: usize) {
        self.0[one] ^= 1 << other;
        self.0[other] ^= 1 << one;
    }
}

/// A backtracking search, pair by pair and round by round.
struct Search {
    strangers: Strangers,
    pairs: Pairs,
    steps_left: u32,
}

impl Search {
    /// Pairs those who are `unpaired` in this round, and then `rounds` more. Says whether it could.
    fn complete(&mut self, unpaired: Players, rounds: usize) -> bool {
        let size = self.strangers.0.len();
        let rivals_of = |one: usize| self.strangers.0[one] & unpaired;
        // Whoever has the least choice goes first, which finds a dead end soonest.
        let players = (0..size).filter(|one| unpaired & 1 << one != 0);
        let Some(one) = players.min_by_key(|&one| rivals_of(one).count_ones()) else {
            return rounds == 0 || self.complete((1 << size) - 1, rounds - 1);
        };
        // Rivals that are always tried in the same order make regular patterns, which are dead ends.
        let (rivals, mut hasher) = (rivals_of(one), DefaultHasher::new());
        (rivals, self.strangers.0[one]).hash(&mut hasher);
        let first = hasher.finish() as usize % size;
        for other in (first..size).chain(0..first).filter(|other| rivals & 1 << other != 0) {
            let Some(steps_left) = self.steps_left.checked_sub(1) else { return false };
            self.steps_left = steps_left;
            self.strangers.toggle(one, other);
            self.pairs.push((one.min(other), one.max(other)));
            if self.complete(unpaired & !(1 << one | 1 << other), rounds) {
                return true;
            }
            self.pairs.pop();
            self.strangers.toggle(one, other);
        }
        false
    }
}
