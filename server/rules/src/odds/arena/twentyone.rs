use std::ops::Range;

use parlor_protocol::Answer;
use parlor_protocol::games::twentyone::LIMIT;

use crate::odds::twentyone::{CARDS, HitOrStand, worth};

/// A whole way to play a hand of TwentyOne, measured against the best.
#[derive(Clone, Debug)]
pub struct HandPolicy {
    /// For each unit bet.
    pub expected_gain: f64,
    /// The lowest total first.
    pub slips: Vec<Slip>,
}

/// A total at which a policy makes the worse move.
#[derive(Clone, Copy, Debug)]
pub struct Slip {
    pub total: u16,
    pub moves: HitOrStand,
    /// The chance that a hand comes to this total.
    pub chance: f64,
}

impl HandPolicy {
    /// Those at which a player is asked. The first card is dealt unasked, and 21 stands.
    pub const TOTALS: Range<u16> = 1..LIMIT;

    /// The policy that gives these answers, in the order of [`Self::TOTALS`].
    pub fn answering(answers: &[Answer]) -> Self {
        let mut chances = [0.0; LIMIT as usize + 1];
        chances[0] = 1.0;
        let answers = [&Answer::Hit].into_iter().chain(answers).chain([&Answer::Stand]);
        let (mut expected_gain, mut slips) = (0.0, Vec::new());
        for (total, &answer) in (0..=LIMIT).zip(answers) {
            let (chance, moves) = (chances[usize::from(total)], odds_at(total));
            if answer != moves.best() {
                slips.push(Slip { total, moves, chance });
            }
            if answer == Answer::Stand {
                expected_gain += chance * moves.stand;
                continue;
            }
            let each = chance / CARDS.len() as f64;
            for card in CARDS {
                match chances.get_mut(usize::from(total + card)) {
                    Some(next) => *next += each,
                    None => expected_gain -= each,
                }
            }
        }
        Self { expected_gain, slips }
    }

    pub fn best_answers() -> Vec<Answer> {
        Self::TOTALS.map(|total| odds_at(total).best()).collect()
    }

    pub fn best_gain() -> f64 {
        worth(0)
    }

    /// How far it falls short of the best play.
    pub fn distance(&self) -> f64 {
        self.slips.iter().fold(0.0, |sum, slip| sum + slip.loss())
    }
}

impl Slip {
    /// What it takes from the expected gain.
    pub fn loss(&self) -> f64 {
        self.chance * (self.moves.hit - self.moves.stand).abs()
    }
}

fn odds_at(total: u16) -> HitOrStand {
    HitOrStand::at(total).unwrap_or(HitOrStand::BUST)
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::rngs::StdRng;
    use rand::seq::IndexedRandom;

    use super::*;

    #[test]
    fn standing_on_17_is_the_best_play() {
        let answer = |total| if total < 17 { Answer::Hit } else { Answer::Stand };
        let policy = HandPolicy::answering(&Vec::from_iter(HandPolicy::TOTALS.map(answer)));
        assert!((policy.expected_gain - -0.093_535_975_143_713_58).abs() < 1e-12);
        assert!(policy.slips.is_empty());
    }

    /// The gain is summed forwards from the first card, and the odds of the slips backwards from 21.
    #[test]
    fn the_slips_of_any_policy_add_up_to_what_it_lacks() {
        let mut rng = StdRng::seed_from_u64(21);
        for _ in 0..200 {
            let pick = |_| *[Answer::Hit, Answer::Stand].choose(&mut rng).unwrap();
            let policy = HandPolicy::answering(&Vec::from_iter(HandPolicy::TOTALS.map(pick)));
            let lacks = HandPolicy::best_gain() - policy.expected_gain;
            assert!((policy.distance() - lacks).abs() < 1e-12, "{policy:?}");
        }
    }
}
