use std::ops::RangeInclusive;
use std::sync::LazyLock;

use parlor_protocol::games::twentyone::{DEALER_STANDS_ON, LIMIT};
use parlor_protocol::{Answer, Card};

/// The expected gain of each move at TwentyOne, for each unit bet, with the best play after it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HitOrStand {
    pub hit: f64,
    pub stand: f64,
}

pub(super) const CARDS: RangeInclusive<u16> = Card::MIN.get()..=Card::MAX.get();

/// A figure for each total that is not a bust.
type ByTotal<T> = [T; LIMIT as usize + 1];

static SOLVED: LazyLock<ByTotal<HitOrStand>> = LazyLock::new(solve);

impl HitOrStand {
    /// Over the limit, the bet is lost whatever one does.
    pub(super) const BUST: Self = Self { hit: -1.0, stand: -1.0 };

    /// The odds with this total, unless it is a bust.
    pub fn at(total: u16) -> Option<Self> {
        SOLVED.get(usize::from(total)).copied()
    }

    pub fn best(self) -> Answer {
        if self.hit > self.stand { Answer::Hit } else { Answer::Stand }
    }

    /// The expected gain with the better move.
    pub fn gain(self) -> f64 {
        self.hit.max(self.stand)
    }

    /// The odds in a sentence.
    pub fn tell(self) -> String {
        let Self { hit, stand } = self;
        let best = if self.best() == Answer::Hit { "hit" } else { "stand" };
        format!("Best: {best}. Expected gain for each $1 bet: hit {hit:+.4}, stand {stand:+.4}.")
    }
}

/// What a hand with this total is worth, played at its best. A hand of 0 is a fresh bet.
pub(super) fn worth(total: u16) -> f64 {
    worth_in(&SOLVED, total)
}

/// The best play in one rule: hit up to this total, and stand above it.
pub(super) fn highest_to_hit() -> u16 {
    let hits = |&total: &u16| HitOrStand::at(total).is_some_and(|it| it.best() == Answer::Hit);
    (0..LIMIT).rfind(hits).unwrap_or_default()
}

/// How many of the cards would take this total over the limit.
pub(super) fn cards_that_bust(total: u16) -> usize {
    CARDS.filter(|card| total + card > LIMIT).count()
}

fn worth_in(solved: &ByTotal<HitOrStand>, total: u16) -> f64 {
    solved.get(usize::from(total)).unwrap_or(&HitOrStand::BUST).gain()
}

/// A card only raises a total, so the highest totals are worked out first.
fn solve() -> ByTotal<HitOrStand> {
    let mut solved = [HitOrStand { hit: 0.0, stand: 0.0 }; _];
    for total in (0..=LIMIT).rev() {
        let hit = over_the_next_card(total, |total| worth_in(&solved, total));
        solved[usize::from(total)] = HitOrStand { hit, stand: standing_on(total) };
    }
    solved
}

fn standing_on(total: u16) -> f64 {
    let mut against: ByTotal<f64> = [0.0; _];
    for dealer in (0..=LIMIT).rev() {
        let or_bust = |dealer| against.get(usize::from(dealer)).copied().unwrap_or(1.0);
        against[usize::from(dealer)] = match dealer {
            ..DEALER_STANDS_ON => over_the_next_card(dealer, or_bust),
            _ => f64::from(total.cmp(&dealer) as i8),
        };
    }
    against[0]
}

/// The mean of `value` over the totals that one more card can make.
fn over_the_next_card(total: u16, value: impl Fn(u16) -> f64) -> f64 {
    CARDS.map(|card| value(total + card)).sum::<f64>() / CARDS.len() as f64
}
