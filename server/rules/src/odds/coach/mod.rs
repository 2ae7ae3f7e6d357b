//! How well someone has chosen over many games, by the same exact odds as a review. Luck has no part in it.

mod choice;

use std::cmp::Ordering;
use std::collections::{BTreeMap, HashMap};
use std::fmt;

use choice::Choice;
use parlor_protocol::games::GameSettings;
use parlor_protocol::{Target, counted};

use super::pig::{PigOdds, RollOrHold};
use super::spot::Spot;
use super::twentyone::{HitOrStand, highest_to_hit};

pub use choice::Choices;
pub(super) use choice::total_with_a_choice;

/// It keeps the odds of each turn of Pig that it has met, since a class meets the same ones often.
#[derive(Default)]
pub struct Coach(HashMap<(u16, u16), Vec<RollOrHold>>);

/// What a coach has made of one player's moves.
#[derive(Clone, Debug, Default)]
pub struct Assessment {
    /// Their own, where there was a choice and the odds are known.
    pub moves: u32,
    pub best_moves: u32,
    pub moves_by_the_clock: u32,
    games_of_pig: u32,
    chance_lost: f64,
    mistakes: BTreeMap<Habit, Mistakes>,
}

/// A kind of mistake. At Pig it says how the player's score compared with the other's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Habit {
    HoldsTooSoon(Ordering),
    RollsTooLong(Ordering),
    StandsTooSoon,
    HitsTooHigh,
}

#[derive(Clone, Copy, Debug)]
struct Mistakes {
    count: u32,
    /// With what it cost.
    worst: (f64, Choice),
}

impl Coach {
    /// Adds one round to a player's assessment. The first game of Pig takes a while, to solve it.
    pub fn assess(&mut self, game: GameSettings, choices: &Choices, player: &mut Assessment) {
        let before = player.moves;
        for choice in choices.iter() {
            let judged = match game.target() {
                _ if choice.is_by_the_clock => {
                    player.moves_by_the_clock += 1;
                    None
                }
                Some(target) => self.at_pig(choice, target),
                None => at_cards(choice),
            };
            judged.into_iter().for_each(|(cost, habit)| player.count(choice, cost, habit));
        }
        player.games_of_pig += u32::from(game.target().is_some() && player.moves > before);
    }

    /// How much better the other move was, and what to call it if that is a mistake.
    fn at_pig(&mut self, choice: Choice, target: Target) -> Option<(f64, Habit)> {
        let Choice { mine, theirs, total, goes_on, .. } = choice;
        // A turn's first roll is no choice.
        let spot = Spot::new(mine.into(), theirs.into(), total.into(), target)
            .ok()
            .filter(|_| total > 0 || !goes_on)?;
        let odds = PigOdds::shared(target).ok()?;
        let turn = self.0.entry(spot.needs());
        let turn = turn.or_insert_with(|| odds.turn(spot).map(|(_, moves)| moves).collect());
        let RollOrHold { roll, hold } = turn[turn.len() - 1 - usize::from(total)];
        Some(match goes_on {
            true => (hold - roll, Habit::RollsTooLong(mine.cmp(&theirs))),
            false => (roll - hold, Habit::HoldsTooSoon(mine.cmp(&theirs))),
        })
    }
}

fn at_cards(choice: Choice) -> Option<(f64, Habit)> {
    let HitOrStand { hit, stand } = HitOrStand::at(choice.total.into())?;
    Some(match choice.goes_on {
        true => (stand - hit, Habit::HitsTooHigh),
        false => (hit - stand, Habit::StandsTooSoon),
    })
}

impl Assessment {
    /// From 0 to 1.
    pub fn share_of_best_moves(&self) -> Option<f64> {
        (self.moves > 0).then(|| f64::from(self.best_moves) / f64::from(self.moves))
    }

    /// The chance to win that their mistakes gave away in an average game of Pig.
    pub fn chance_lost_a_game(&self) -> Option<f64> {
        (self.games_of_pig > 0).then(|| self.chance_lost / f64::from(self.games_of_pig))
    }

    /// The mistake that they make most, and its costliest case.
    pub fn commonest_mistake(&self) -> Option<String> {
        let (habit, &Mistakes { count, worst: (_, worst) }) =
            self.mistakes.iter().max_by_key(|(_, it)| it.count)?;
        let Choice { mine, theirs, total, .. } = worst;
        let (times, highest) = (counted(count, "time"), highest_to_hit());
        let case = match habit {
            Habit::HoldsTooSoon(_) => format!("held with {total} at {mine} to {theirs}"),
            Habit::RollsTooLong(_) => format!("risked {total} at {mine} to {theirs}"),
            Habit::StandsTooSoon => format!("stood on {total}. It is best to hit up to {highest}"),
            Habit::HitsTooHigh => format!("hit on {total}. It is best to stand above {highest}"),
        };
        Some(format!("{habit} ({times}). At worst, {case}."))
    }

    fn count(&mut self, choice: Choice, cost: f64, habit: Habit) {
        self.moves += 1;
        if cost <= 0.0 {
            self.best_moves += 1;
            return;
        }
        if matches!(habit, Habit::HoldsTooSoon(_) | Habit::RollsTooLong(_)) {
            self.chance_lost += cost;
        }
        let mistakes =
            self.mistakes.entry(habit).or_insert(Mistakes { count: 0, worst: (cost, choice) });
        mistakes.count += 1;
        if cost > mistakes.worst.0 {
            mistakes.worst = (cost, choice);
        }
    }
}

impl fmt::Display for Habit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let standing = |score: &Ordering| match score {
            Ordering::Less => "behind",
            Ordering::Equal => "level",
            Ordering::Greater => "ahead",
        };
        match self {
            Self::HoldsTooSoon(score) => {
                write!(f, "Holds too soon at Pig when {}", standing(score))
            }
            Self::RollsTooLong(score) => {
                write!(f, "Rolls too long at Pig when {}", standing(score))
            }
            Self::StandsTooSoon => f.write_str("Stands too soon at TwentyOne"),
            Self::HitsTooHigh => f.write_str("Hits too high at TwentyOne"),
        }
    }
}
