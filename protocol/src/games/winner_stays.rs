//! Pig with a queue: the winner keeps the seat, and the first who waits takes the loser's.
//!
//! Its games are Pig's own, and so are their events. The queue changes by [`crate::QueueEvent`]s.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::pig::{self, Pig, rival};
use super::play::Play;
use super::question::Question;
use crate::values::id::Player;
use crate::values::number::Target;
use crate::values::seat::{Seat, Seats};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct WinnerStays {
    pub pig: Pig,
    /// The next to play is first.
    pub queue: Vec<Player>,
    /// Who lost the last game, while they still have the seat.
    pub loser: Option<Seat>,
    /// Who won it, while they still have the seat, and how many games in a row they have won.
    pub streak: Option<(Seat, u32)>,
    /// The seats that have been taken since, in order. The first of them starts the next game.
    pub newcomers: Vec<Seat>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default, deny_unknown_fields)]
#[ts(rename = "WinnerStaysSettings")]
pub struct Settings {
    pub target: Target,
    /// Whether anyone at the table may ask for hints.
    pub hints: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self { target: pig::USUAL_TARGET, hints: false }
    }
}

/// How many people can wait, besides the two who play.
pub const LONGEST_QUEUE: usize = 16;

impl Settings {
    pub(super) fn details(self) -> String {
        format!("{}, winner stays", self.pig().details())
    }

    /// The settings of each of its games.
    pub fn pig(self) -> pig::Settings {
        pig::Settings { target: self.target, computer: None, hints: self.hints }
    }
}

impl WinnerStays {
    pub(super) fn new(settings: Settings) -> Self {
        let (queue, loser, streak, newcomers) = Default::default();
        Self { pig: Pig::new(settings.pig()), queue, loser, streak, newcomers }
    }

    pub(super) fn apply(&mut self, event: pig::Event) -> Option<()> {
        if let pig::Event::Won { seat, .. } = event {
            let if_still_here = |seat| self.pig.people.contains(seat).then_some(seat);
            self.streak = if_still_here(seat).map(|seat| (seat, self.streak_after_a_win(seat)));
            self.loser = if_still_here(rival(seat));
        }
        self.pig.apply(event)
    }

    pub fn streak_after_a_win(&self, winner: Seat) -> u32 {
        let so_far = self.streak.filter(|&(seat, _)| seat == winner).map_or(0, |(_, games)| games);
        so_far.saturating_add(1)
    }
}

impl Play for WinnerStays {
    fn sit(&mut self, seat: Seat) {
        self.pig.sit(seat);
        self.newcomers.push(seat);
    }

    fn leave(&mut self, seat: Seat) {
        self.pig.leave(seat);
        self.newcomers.retain(|&newcomer| newcomer != seat);
        self.loser.take_if(|loser| *loser == seat);
        self.streak.take_if(|(winner, _)| *winner == seat);
    }

    fn begin_round(&mut self, opener: Seat) {
        self.pig.begin_round(opener);
        self.pig.starter = self.newcomers.drain(..).next().or(self.pig.starter);
        self.loser = None;
    }

    fn end_round(&mut self) {
        self.pig.end_round();
    }

    fn question(&self, seat: Seat) -> Option<Question> {
        self.pig.question(seat)
    }

    fn contenders(&self) -> Seats {
        self.pig.contenders()
    }

    fn has_a_stake(&self, seat: Seat) -> bool {
        self.pig.has_a_stake(seat)
    }

    fn again(&self) -> Question {
        self.pig.again()
    }
}
