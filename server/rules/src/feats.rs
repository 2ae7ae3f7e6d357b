//! Streaks and personal bests. None of them turns on how much was bet.

use parlor_protocol::games::GameSettings;
use parlor_protocol::games::pig::Strategy;
use parlor_protocol::{Outcome, RoundResult, Text, Verdict};

use crate::odds::Choices;

/// A smaller turn is nothing to tell a friend of, even if it is one's biggest.
const LEAST_BIG_TURN: u16 = 15;

/// A phone has room for no more.
const MOST_TOLD: usize = 2;

/// Looks back from a player's latest result, and no further than it has to.
///
/// A rehearsal is compared only with rehearsals, and each game only with its own kind.
#[derive(Clone)]
pub struct Feats {
    latest: RoundResult,
    /// The latest result's biggest turn, until an earlier one has matched it.
    turn: Option<u16>,
    /// The computer that it has beaten, until an earlier one has too.
    beaten: Option<Strategy>,
    streak: Streak,
    has_earlier_games: bool,
}

/// The wins in a row that end with the latest result.
#[derive(Clone, Copy)]
enum Streak {
    Counting(u32),
    /// Its start has been found, and `earlier` wins in a row have been counted further back.
    Unmatched {
        wins: u32,
        earlier: u32,
    },
    Matched(u32),
}

impl Feats {
    pub fn new(latest: RoundResult, choices: &Choices) -> Self {
        Self {
            turn: biggest_turn(&latest, choices).filter(|&points| points >= LEAST_BIG_TURN),
            streak: if is_a_win(&latest) { Streak::Counting(1) } else { Streak::Matched(0) },
            beaten: beaten(&latest),
            has_earlier_games: false,
            latest,
        }
    }

    /// Takes in the next result, going backwards.
    pub fn compare(&mut self, result: &RoundResult, choices: &Choices) {
        self.beaten.take_if(|&mut it| beaten(result) == Some(it));
        let kind = |it: &RoundResult| (it.game.kind(), it.game.has_winners(), it.rehearsal);
        if kind(result) != kind(&self.latest) {
            return;
        }
        self.has_earlier_games = true;
        self.turn.take_if(|&mut points| biggest_turn(result, choices) >= Some(points));
        self.streak = match (self.streak, is_a_win(result)) {
            (Streak::Counting(wins), true) => Streak::Counting(wins + 1),
            (Streak::Counting(wins) | Streak::Unmatched { wins, .. }, false) => {
                Streak::Unmatched { wins, earlier: 0 }
            }
            (Streak::Unmatched { wins, earlier }, true) if earlier + 1 < wins => {
                Streak::Unmatched { wins, earlier: earlier + 1 }
            }
            (Streak::Unmatched { wins, .. } | Streak::Matched(wins), _) => Streak::Matched(wins),
        };
    }

    /// Whether no earlier result could change what is said.
    pub fn is_decided(&self) -> bool {
        self.turn.is_none() && self.beaten.is_none() && matches!(self.streak, Streak::Matched(_))
    }

    /// For when it is decided, or every result has been compared.
    pub fn lines(&self) -> Vec<Text> {
        // A hand is won nearly half the time, so two in a row are no news.
        let fewest = if self.latest.game.has_winners() { 2 } else { 3 };
        // A table with a queue shows a streak of its own, which this must not seem to contradict.
        let has_a_queue = matches!(self.latest.game, GameSettings::WinnerStays(_));
        let scope = if has_a_queue { "at any table" } else { "yet" };
        let streak = match self.streak {
            Streak::Matched(wins) => {
                (wins >= fewest && !has_a_queue).then(|| format!("{wins} wins in a row!"))
            }
            Streak::Counting(wins) | Streak::Unmatched { wins, .. } => {
                (wins >= fewest).then(|| format!("Your longest streak {scope}: {wins} wins!"))
            }
        };
        let first = self.beaten.map(|it| format!("Your first win over {}!", it.nickname()));
        let turn = self.turn.filter(|_| self.has_earlier_games);
        let turn = turn.map(|points| format!("Your biggest turn yet: {points}!"));
        [first, streak, turn]
            .into_iter()
            .flatten()
            .take(MOST_TOLD)
            .map(|line| Text::lossy(&line))
            .collect()
    }
}

fn is_a_win(result: &RoundResult) -> bool {
    result.outcome.verdict() == Verdict::Win
}

fn beaten(result: &RoundResult) -> Option<Strategy> {
    result.game.pig()?.computer.filter(|_| is_a_win(result) && !result.rehearsal)
}

fn biggest_turn(result: &RoundResult, choices: &Choices) -> Option<u16> {
    let Outcome::Race { verdict, score, forfeit, .. } = result.outcome else { return None };
    choices.biggest_turn((verdict == Verdict::Win && !forfeit).then_some(score))
}

#[cfg(test)]
mod tests;
