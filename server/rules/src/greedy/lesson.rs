//! What a game teaches, worked out by playing its events again.

use std::collections::BTreeMap;

use parlor_protocol::games::pig::PIG_OUT;
use parlor_protocol::{Die, GreedyChoice, PlayerId, Stance, Text, counted};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::game::{Event, Game};
use crate::odds::{BEST_GREEDY_RULE, greedy_average};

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
        let Some(&Pupil { rule, score, ref rounds }) = self.pupils.get(&player) else {
            return Vec::new();
        };
        let dice = rounds.iter().map(|&round| &self.rounds[usize::from(round) - 1]);
        let on_these_dice: u32 = dice.map(|dice| banked(dice, rule)).sum();
        let average = |rule| (greedy_average(rule) * rounds.len() as f64).round() as u32;
        let luck = match on_these_dice.abs_diff(average(rule)) {
            0 => "luck made no difference".to_owned(),
            gap if on_these_dice > average(rule) => format!("good luck added {gap}"),
            gap => format!("bad luck took {gap}"),
        };
        let so_many = counted(rounds.len(), "round");
        let lines = [
            format!("You played most like the rule \"bank at {rule}\"."),
            format!("On these dice that rule scores {on_these_dice}. You scored {score}."),
            format!("Over {so_many} it averages {}, so {luck}.", average(rule)),
            format!("The best possible rule averages {}.", average(BEST_GREEDY_RULE)),
        ];
        lines.iter().map(|line| Text::lossy(line)).collect()
    }
}

impl Pupil {
    /// An average of what they banked would leave out every round in which they were caught.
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
        Some(Self { rule: best[best.len() / 2], score, rounds })
    }
}

/// A 1 comes only before the pot or after it.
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
