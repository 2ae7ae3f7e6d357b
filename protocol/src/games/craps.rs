//! Craps, the pass line only: one run of rolls settles every bet.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::outcome::Verdict;
use super::play::Play;
use super::question::Question;
use crate::values::money::{Net, Stake};
use crate::values::number::{Die, SeatCount};
use crate::values::seat::{BySeat, Seat, Seats};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Craps {
    pub players: BySeat<Option<Player>>,
    pub shooter: Option<Seat>,
    pub phase: Phase,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default, deny_unknown_fields)]
#[ts(rename = "CrapsSettings")]
pub struct Settings {
    pub seats: SeatCount,
}

impl Default for Settings {
    fn default() -> Self {
        Self { seats: SeatCount::MAX }
    }
}

/// One seat's standing at Craps. `net` is all that they have won or lost here.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Player {
    pub net: Net,
    pub gone: bool,
    pub part: Part,
}

/// Where a player stands in the round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Part {
    Out,
    Betting,
    Riding { bet: Stake },
    Settled { bet: Stake, verdict: Verdict },
}

/// What the dice have done in this round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    #[default]
    Unrolled,
    FirstRoll {
        roll: Roll,
    },
    /// The first roll's sum has become the point.
    PointSet {
        roll: Roll,
    },
    Chasing {
        point: u16,
        roll: Roll,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Roll(pub [Die; 2]);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename = "CrapsEvent", rename_all = "snake_case")]
pub enum Event {
    Bet { seat: Seat, bet: Stake },
    Skipped { seat: Seat },
    Rolled { seat: Seat, roll: Roll },
    PointSet { point: u16 },
    Settled { seat: Seat, verdict: Verdict, bet: Stake },
    CashedOut { seat: Seat },
}

impl Craps {
    pub(super) fn apply(&mut self, event: Event) -> Option<()> {
        match event {
            Event::Bet { seat, bet } => self.players[seat].as_mut()?.part = Part::Riding { bet },
            Event::Skipped { seat } => self.players[seat].as_mut()?.part = Part::Out,
            Event::Rolled { seat, roll } => {
                self.shooter = Some(seat);
                self.phase = match self.phase.point() {
                    Some(point) => Phase::Chasing { point, roll },
                    None => Phase::FirstRoll { roll },
                };
            }
            Event::PointSet { .. } => self.phase = Phase::PointSet { roll: self.phase.roll()? },
            Event::Settled { seat, verdict, bet } => {
                let player = self.players[seat].as_mut()?;
                player.net = player.net.plus(verdict.pays(bet));
                player.part = Part::Settled { bet, verdict };
            }
            Event::CashedOut { seat } => self.players[seat] = None,
        }
        Some(())
    }
}

impl Play for Craps {
    fn sit(&mut self, seat: Seat) {
        self.players[seat] = Some(Player { net: Net::ZERO, gone: false, part: Part::Out });
    }

    fn leave(&mut self, seat: Seat) {
        if let Some(player) = &mut self.players[seat] {
            player.gone = true;
        }
    }

    fn begin_round(&mut self, opener: Seat) {
        self.shooter = self.contenders().first_from(self.shooter.map_or(opener, Seat::next));
        self.phase = Phase::Unrolled;
        for player in self.players.values_mut() {
            player.part = Part::Betting;
        }
    }

    fn end_round(&mut self) {
        for player in self.players.values_mut().filter(|player| player.part.is_unfinished()) {
            player.part = Part::Out;
        }
    }

    fn question(&self, seat: Seat) -> Option<Question> {
        (self.players[seat]?.part == Part::Betting).then_some(Question::Bet { bank: None })
    }

    fn contenders(&self) -> Seats {
        self.players.seats_where(|player| !player.gone)
    }

    fn has_a_stake(&self, seat: Seat) -> bool {
        self.players[seat].is_some_and(|player| player.part.bet_in_play().is_some())
    }
}

impl Part {
    /// The bet that has been placed and not yet settled.
    pub fn bet_in_play(self) -> Option<Stake> {
        if let Self::Riding { bet } = self { Some(bet) } else { None }
    }

    /// Whether the round still waits for this player's bet, or for its result.
    pub fn is_unfinished(self) -> bool {
        matches!(self, Self::Betting | Self::Riding { .. })
    }
}

impl Phase {
    /// The sum that has to come again before a 7, once there is one.
    pub fn point(self) -> Option<u16> {
        match self {
            Self::Unrolled | Self::FirstRoll { .. } => None,
            Self::PointSet { roll } => Some(roll.sum()),
            Self::Chasing { point, .. } => Some(point),
        }
    }

    /// The dice as they lie.
    pub fn roll(self) -> Option<Roll> {
        match self {
            Self::Unrolled => None,
            Self::FirstRoll { roll } | Self::PointSet { roll } | Self::Chasing { roll, .. } => {
                Some(roll)
            }
        }
    }
}

impl Roll {
    pub fn sum(self) -> u16 {
        self.0[0].get() + self.0[1].get()
    }
}
