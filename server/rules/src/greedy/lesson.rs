//! What a game teaches, worked out by playing its events again.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use parlor_protocol::games::pig::PIG_OUT;
use parlor_protocol::{Die, GreedyChoice, PlayerId, Stance, Text};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::game::{Event, Game};
use crate::odds::greedy_average;

#[derive(Debug)]
pub struct Lesson {
    /// Every choice that has been revealed, in order.
    pub decisions: Vec<Decision>,
    /// Those who have answered.
    pub pupils: BTreeMap<PlayerId, Pupil>,
    /// The dice of each round.
    pub rounds: Vec<Vec<Die>>,
    seed: [u8; 32],
}

#[derive(Clone, Copy, Debug)]
pub struct Decision {
    pub player: PlayerId,
    pub round: u16,
    /// How many dice of the round had been rolled.
    pub roll: usize,
    pub pot: u32,
    pub score_before: u32,
    /// Nothing, if they gave no answer and so banked.
    pub choice: Option<GreedyChoice>,
}

#[derive(Clone, Debug)]
pub struct Pupil {
    /// Of the rules "bank once the pot reaches this", the one that fits most of their choices.
    pub rule: u32,
    pub score: u32,
    has_banked: bool,
    /// The rounds in which they stood.
    rounds: Vec<u16>,
}

/// How many rolls came after a run of some length with no 1, and how many of them were a 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Ones {
    pub rolls: u32,
    pub ones: u32,
}

impl Lesson {
    pub const SIMULATED_ROLLS: u32 = 100_000;

    /// `events` are those that have made `played`.
    pub fn of(played: &Game, events: &[Event]) -> Self {
        let mut game = Game::new(played.number, played.setup.clone());
        let (mut decisions, mut rounds) = (Vec::new(), Vec::<Vec<Die>>::new());
        for &event in events {
            match (event, rounds.last_mut()) {
                (Event::RoundBegan, _) => rounds.push(Vec::new()),
                (Event::Rolled(die), Some(dice)) => dice.push(die),
                (Event::Revealed, Some(dice)) => {
                    let standing = game.parts().filter(|(_, it)| it.stance == Stance::Standing);
                    decisions.extend(standing.map(|(player, part)| Decision {
                        player,
                        round: game.round,
                        roll: dice.len(),
                        pot: game.pot,
                        score_before: part.score,
                        choice: part.choice,
                    }));
                }
                _ => {}
            }
            game.apply(event);
        }
        let mut own = BTreeMap::<_, Vec<_>>::new();
        decisions.iter().for_each(|it| own.entry(it.player).or_default().push(*it));
        let pupil =
            |(player, own): (_, Vec<_>)| Some((player, Pupil::of(&own, game.part(player)?.score)?));
        let pupils = own.into_iter().filter_map(pupil).collect();
        Self { decisions, pupils, rounds, seed: game.setup.shoe.seed.0 }
    }

    /// What banking at `rule` would have scored on these very dice.
    pub fn score_of(&self, rule: u32) -> u32 {
        self.rounds.iter().map(|dice| banked(dice, rule)).sum()
    }

    /// By the length of the run before them. The last has all longer runs too.
    pub fn ones<const RUNS: usize>(&self) -> [Ones; RUNS] {
        count_ones(self.rounds.iter().flatten().copied())
    }

    /// The same for many more rolls, which are the same whenever the game is opened.
    pub fn simulated_ones<const RUNS: usize>(&self) -> [Ones; RUNS] {
        let mut rng = StdRng::from_seed(self.seed);
        count_ones((0..Self::SIMULATED_ROLLS).map(|_| Die::clamped(rng.random_range(1..=6))))
    }

    /// How a player did against their own rule, and against luck.
    pub fn verdict(&self, player: PlayerId) -> Vec<Text> {
        let Some(&Pupil { rule, score, has_banked, ref rounds }) = self.pupils.get(&player) else {
            return Vec::new();
        };
        let dice = rounds.iter().map(|&round| &self.rounds[usize::from(round) - 1]);
        let on_these_dice: u32 = dice.map(|dice| banked(dice, rule)).sum();
        let average = (greedy_average(rule) * rounds.len() as f64).round() as u32;
        let luck = match on_these_dice.cmp(&average) {
            Ordering::Greater => "the dice were kind to it",
            Ordering::Equal => "luck made no difference",
            Ordering::Less => "the dice were hard on it",
        };
        let lines = [
            match has_banked {
                true => format!("You played like the rule \"bank at {rule}\"."),
                false => {
                    format!("You never chose Bank, so you were nearest to \"bank at {rule}\".")
                }
            },
            match on_these_dice == score {
                true => format!("That rule scores {score} on these dice, just as you did."),
                false => format!(
                    "That rule scores {on_these_dice} on these dice, and you scored {score}."
                ),
            },
            format!("Its average is {average}, so {luck}."),
        ];
        lines.iter().map(|line| Text::lossy(line)).collect()
    }
}

impl Pupil {
    /// Fits a rule to all their choices. An average of what they banked would be simpler, but
    /// would leave out every round in which they were caught.
    fn of(decisions: &[Decision], score: u32) -> Option<Self> {
        let choices = decisions.iter().filter_map(|it| Some((it.pot, it.choice?)));
        let rules = 2..=choices.clone().map(|(pot, _)| pot).max()? + 1;
        let fits = |rule: u32| {
            let agrees = |&(pot, choice): &_| (pot >= rule) == (choice == GreedyChoice::Bank);
            choices.clone().filter(agrees).count()
        };
        let most = rules.clone().map(fits).max()?;
        let best = Vec::from_iter(rules.filter(|&rule| fits(rule) == most));
        let mut rounds = Vec::from_iter(decisions.iter().map(|it| it.round));
        rounds.dedup();
        let has_banked = choices.clone().any(|(_, choice)| choice == GreedyChoice::Bank);
        Some(Self { rule: best[best.len() / 2], score, has_banked, rounds })
    }
}

/// What `rule` banks from one round's dice. A 1 either comes before there is a pot or ends the
/// round, so it can be passed over.
fn banked(dice: &[Die], rule: u32) -> u32 {
    let mut pots = dice.iter().filter(|&&die| die != PIG_OUT).scan(0, |pot, die| {
        *pot += u32::from(die.get());
        Some(*pot)
    });
    pots.find(|&pot| pot >= rule).unwrap_or(0)
}

fn count_ones<const RUNS: usize>(dice: impl Iterator<Item = Die>) -> [Ones; RUNS] {
    let (mut counts, mut run) = ([Ones::default(); RUNS], 0);
    for die in dice {
        let count = &mut counts[run.min(RUNS - 1)];
        count.rolls += 1;
        count.ones += u32::from(die == PIG_OUT);
        run = if die == PIG_OUT { 0 } else { run + 1 };
    }
    counts
}
