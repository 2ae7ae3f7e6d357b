//! Pig: roll for as long as you dare, and be the first to reach the target.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::outcome::{Outcome, Verdict};
use super::play::Play;
use super::question::Question;
pub use super::strategy::Strategy;
use crate::refusal::Refusal;
use crate::values::number::{Die, SeatCount, Target};
use crate::values::seat::{BySeat, Seat, Seats};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pig {
    pub settings: Settings,
    pub scores: BySeat<u16>,
    /// The people who are here. The computer is not one of them.
    pub people: Seats,
    /// Who moves first in this game, or did in the last.
    pub starter: Option<Seat>,
    pub phase: Phase,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default, deny_unknown_fields)]
#[ts(rename = "PigSettings")]
pub struct Settings {
    pub target: Target,
    /// Who plays the second seat, if not a person.
    pub computer: Option<Strategy>,
    /// Whether two people may ask for hints. Against the computer, one always may.
    pub hints: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self { target: USUAL_TARGET, computer: None, hints: false }
    }
}

/// Where a game of Pig stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    Idle,
    Readying {
        unready: Seats,
    },
    /// `total` is 0 until the turn's first roll.
    Turn {
        seat: Seat,
        total: u16,
    },
    Won {
        seat: Seat,
    },
    /// Time was called with the scores level.
    Tied,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename = "PigEvent", rename_all = "snake_case")]
pub enum Event {
    Ready {
        seat: Seat,
    },
    Rolled {
        seat: Seat,
        die: Die,
    },
    Held {
        seat: Seat,
    },
    Won {
        seat: Seat,
        forfeit: bool,
    },
    /// A timed tournament is over, and the higher held score wins.
    TimeCalled,
}

/// The target for someone who does not choose one.
pub const USUAL_TARGET: Target = Target::clamped(100);
/// The highest target with exact odds, which hints, reviews and perfect play all need.
pub const HIGHEST_SOLVED: Target = Target::HIGHEST_SOLVED;
/// The face that ends a turn with nothing.
pub const PIG_OUT: Die = Die::MIN;

/// The other side.
pub fn rival(seat: Seat) -> Seat {
    if seat == Seat::FIRST { Seat::SECOND } else { Seat::FIRST }
}

impl Pig {
    pub fn new(settings: Settings) -> Self {
        let scores = BySeat::default();
        Self { settings, scores, people: Seats::NONE, starter: None, phase: Phase::Idle }
    }

    /// A side's score, with its turn total if it has the die.
    pub fn reach(&self, side: Seat) -> u16 {
        self.scores[side].saturating_add(self.turn_total(side))
    }

    /// What `side` would add to its score by holding now.
    pub fn turn_total(&self, side: Seat) -> u16 {
        match self.phase {
            Phase::Turn { seat, total } if seat == side => total,
            _ => 0,
        }
    }

    /// Whether a game has begun and is not yet won.
    pub fn is_under_way(&self) -> bool {
        matches!(self.phase, Phase::Readying { .. } | Phase::Turn { .. })
    }

    /// The side that has held more.
    pub fn leader(&self) -> Option<Seat> {
        let leads = |&side: &Seat| self.scores[side] > self.scores[rival(side)];
        [Seat::FIRST, Seat::SECOND].into_iter().find(leads)
    }

    pub(super) fn apply(&mut self, event: Event) -> Option<()> {
        let turn_of = |seat| Phase::Turn { seat, total: 0 };
        self.phase = match (event, self.phase) {
            (Event::Ready { seat }, Phase::Readying { mut unready }) => {
                unready.remove(seat);
                if unready.is_empty() {
                    turn_of(self.starter?)
                } else {
                    Phase::Readying { unready }
                }
            }
            (Event::Rolled { die: PIG_OUT, .. }, Phase::Turn { seat, .. }) => turn_of(rival(seat)),
            (Event::Rolled { die, .. }, Phase::Turn { seat, total }) => {
                Phase::Turn { seat, total: total.saturating_add(die.get()) }
            }
            (Event::Held { .. }, Phase::Turn { seat, .. }) => {
                self.scores[seat] = self.reach(seat);
                turn_of(rival(seat))
            }
            (Event::Won { seat, .. }, Phase::Readying { .. } | Phase::Turn { .. }) => {
                self.scores[seat] = self.reach(seat);
                Phase::Won { seat }
            }
            (Event::TimeCalled, Phase::Readying { .. } | Phase::Turn { .. }) => {
                self.leader().map_or(Phase::Tied, |seat| Phase::Won { seat })
            }
            _ => return None,
        };
        Some(())
    }

    pub(super) fn outcomes(&self, event: Event) -> Vec<(Seat, Outcome)> {
        let results = match event {
            Event::Won { seat, forfeit } => self.results(seat, forfeit),
            Event::TimeCalled => [Seat::FIRST, Seat::SECOND].map(|it| (it, self.as_held(it))),
            Event::Ready { .. } | Event::Rolled { .. } | Event::Held { .. } => return Vec::new(),
        };
        let people = self.settings.seats().seats();
        results.into_iter().filter(|&(seat, _)| people.contains(seat)).collect()
    }

    /// How the game ends for `side`, if time is called now.
    pub fn as_held(&self, side: Seat) -> Outcome {
        let (score, against) = (self.scores[side], self.scores[rival(side)]);
        let verdict = match self.leader() {
            Some(leader) if leader == side => Verdict::Win,
            Some(_) => Verdict::Loss,
            None => Verdict::Tie,
        };
        Outcome::Race { verdict, score, against, forfeit: false }
    }

    /// How the game ends for each side, in seat order, if `winner` wins it now.
    pub fn results(&self, winner: Seat, forfeit: bool) -> [(Seat, Outcome); 2] {
        let (won, lost) = (self.reach(winner), self.scores[rival(winner)]);
        let result = |seat| match seat == winner {
            true => Outcome::Race { verdict: Verdict::Win, score: won, against: lost, forfeit },
            false => Outcome::Race { verdict: Verdict::Loss, score: lost, against: won, forfeit },
        };
        [Seat::FIRST, Seat::SECOND].map(|seat| (seat, result(seat)))
    }
}

impl Play for Pig {
    fn sit(&mut self, seat: Seat) {
        self.people.insert(seat);
    }

    fn leave(&mut self, seat: Seat) {
        self.people.remove(seat);
    }

    fn begin_round(&mut self, opener: Seat) {
        self.starter = match (self.starter, self.settings.computer) {
            (Some(last), None) => Some(rival(last)),
            _ => Some(opener),
        };
        self.scores = BySeat::default();
        self.phase = Phase::Readying { unready: self.people };
    }

    fn end_round(&mut self) {
        if self.is_under_way() {
            self.phase = Phase::Idle;
        }
    }

    fn question(&self, asked: Seat) -> Option<Question> {
        match self.phase {
            Phase::Readying { unready } if unready.contains(asked) => Some(Question::Ready),
            Phase::Turn { seat, total: turn @ 1.. } if seat == asked => {
                let (mine, theirs) = (self.scores[seat], self.scores[rival(seat)]);
                let short_of_target = self.reach(seat) < self.settings.target.get();
                short_of_target.then_some(Question::RollOrHold { mine, theirs, turn })
            }
            _ => None,
        }
    }

    fn contenders(&self) -> Seats {
        self.people
    }

    fn has_a_stake(&self, _seat: Seat) -> bool {
        self.is_under_way()
    }

    fn again(&self) -> Question {
        if self.settings.computer.is_some() { Question::PlayAgain } else { Question::Rematch }
    }
}

impl Settings {
    pub(super) fn details(self) -> String {
        match self.computer {
            Some(strategy) => format!(" to {}, against the computer ({strategy})", self.target),
            None if self.hints => format!(" to {}, with hints", self.target),
            None => format!(" to {}", self.target),
        }
    }

    /// The computer needs no seat, so a game against it has one.
    pub fn seats(self) -> SeatCount {
        SeatCount::clamped(if self.computer.is_some() { 1 } else { 2 })
    }

    /// Whether anyone at this table may ask for the odds.
    pub fn gives_hints(self) -> bool {
        self.hints || self.computer.is_some()
    }

    pub(super) fn check(self) -> Result<(), Refusal> {
        let needs_odds = self.hints || self.computer == Some(Strategy::Perfect);
        if needs_odds && self.target > HIGHEST_SOLVED { Err(Refusal::Unsolved) } else { Ok(()) }
    }
}
