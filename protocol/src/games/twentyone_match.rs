//! A TwentyOne match: equal banks, a set number of rounds, and a winner.
//!
//! The whole match is one of the table's rounds, as a game of Pig is. Its hands are TwentyOne's
//! own, and so are their events.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::GameEvent;
use super::outcome::{Outcome, Placing};
use super::play::Play;
use super::question::Question;
use super::twentyone::{self, Dealing, Hand, LIMIT, Part, Player, TwentyOne};
use crate::values::money::{Money, Stake};
use crate::values::number::{MatchRounds, SeatCount};
use crate::values::seat::{BySeat, Seat, Seats};
use crate::words::counted::counted;

/// The state of a table at which matches are played.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Match {
    pub settings: Settings,
    pub phase: Phase,
    /// Counted from 1 in each match.
    pub round: u16,
    /// The banks, and this round's bets and cards.
    pub hands: TwentyOne,
    /// The same as the round before ended, which stays in sight while the next bets are made.
    pub previous: TwentyOne,
    /// For each who is in the match, the latest round that they began with money.
    pub lasted: BySeat<Option<u16>>,
    /// Who began the match, in seat order. A leaver stays here when their seat is taken.
    pub entrants: Vec<crate::Player>,
    /// Once it is finished, where each came.
    pub results: BySeat<Option<Placing>>,
}

/// How a table for matches is set up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default, deny_unknown_fields)]
#[ts(rename = "MatchSettings")]
pub struct Settings {
    pub seats: SeatCount,
    pub rounds: MatchRounds,
}

impl Default for Settings {
    fn default() -> Self {
        Self { seats: SeatCount::MAX, rounds: MatchRounds::USUAL }
    }
}

/// Where a match stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    Idle,
    Playing,
    Finished,
}

/// What happens in a match, besides its hands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename = "MatchEvent", rename_all = "snake_case")]
pub enum Event {
    NextRound,
    /// A leaver drops out. Any bet of theirs is still settled.
    Forfeited {
        seat: Seat,
    },
    Finished,
}

/// What everyone begins a match with.
pub const STARTING_BANK: Money = Money::from_cents(10_000);
/// The least bet, unless the bank is less.
pub const LEAST_BET: Stake = Stake::clamped(Money::from_cents(500));
/// No card can bust a lower total, so cards are dealt unasked until a hand has this much.
pub const DEALT_TO: u16 = 11;

/// The least and the most that can be bet from a bank that is not empty.
pub fn bet_limits(bank: Money) -> (Stake, Stake) {
    let most = Stake::clamped(bank);
    (LEAST_BET.min(most), most)
}

impl Match {
    /// The match as `event` would leave it.
    pub fn after(&self, event: GameEvent) -> Option<Self> {
        let mut after = self.clone();
        after.apply(event).map(|()| after)
    }

    pub(super) fn new(settings: Settings) -> Self {
        let dealing = Dealing::Together;
        let hands = TwentyOne::new(twentyone::Settings { seats: settings.seats, dealing });
        let (previous, (round, lasted, entrants, results)) = (hands.clone(), Default::default());
        Self { settings, phase: Phase::Idle, round, hands, previous, lasted, entrants, results }
    }

    /// Those who began the match and have not forfeited it, in seat order.
    pub fn in_the_match(&self) -> impl Iterator<Item = (Seat, &Player)> {
        self.hands.players.taken().filter(|&(seat, _)| self.lasted[seat].is_some())
    }

    /// Whether the round under way is the one after which the banks are compared.
    pub fn is_last_round(&self) -> bool {
        self.round >= self.settings.rounds.get()
    }

    /// Those whose bets are due now: all at once, or in the last round the richest alone.
    pub fn to_bet(&self) -> Seats {
        let waiting = self.in_the_match().filter(|(_, player)| player.part == Part::Betting);
        if self.is_last_round() {
            let richest = waiting.min_by_key(|(_, player)| Reverse(player.bank));
            richest.into_iter().map(|(seat, _)| seat).collect()
        } else {
            waiting.map(|(seat, _)| seat).collect()
        }
    }

    /// Who is dealt the next card unasked, once all the bets are in.
    pub fn to_deal(&self) -> Option<Seat> {
        let is_short =
            |it: &Player| matches!(it.part, Part::Drawing { .. }) && it.hand.total() < DEALT_TO;
        self.hands.players.seats_where(is_short).first().filter(|_| self.to_bet().is_empty())
    }

    /// Where `seat` would finish if the match ended now, unless they are not in it.
    pub fn placing(&self, seat: Seat) -> Option<Placing> {
        let own = self.merit(seat)?;
        let count = |test: fn(&Merit, &Merit) -> bool| {
            Seats::matching(|seat| self.merit(seat).is_some_and(|it| test(&it, &own))).len() as u8
        };
        let (place, equals) = (1 + count(Merit::gt), count(Merit::eq));
        let entrants = self.entrants.len() as u8;
        Some(Placing { place, equals, entrants, bank: own.bank, forfeit: false })
    }

    fn merit(&self, seat: Seat) -> Option<Merit> {
        Some(Merit { bank: self.hands.players[seat].as_ref()?.bank, lasted: self.lasted[seat]? })
    }

    pub fn outcomes(&self, event: Event) -> Vec<(Seat, Outcome)> {
        let placed = |seat| Some((seat, self.placing(seat)?));
        let placings = match event {
            Event::NextRound => Vec::new(),
            Event::Finished => Seat::ALL.into_iter().filter_map(placed).collect(),
            Event::Forfeited { seat } => {
                let place = self.in_the_match().count() as u8;
                let last = |(seat, it)| (seat, Placing { place, equals: 1, forfeit: true, ..it });
                Vec::from_iter(placed(seat).map(last))
            }
        };
        placings.into_iter().map(|(seat, placing)| (seat, Outcome::Match(placing))).collect()
    }

    pub(super) fn apply(&mut self, event: GameEvent) -> Option<()> {
        match event {
            GameEvent::Match(event) => self.apply_own(event),
            GameEvent::TwentyOne(event) => self.hands.apply(event),
            GameEvent::Pig(_) | GameEvent::Craps(_) => None,
        }
    }

    fn apply_own(&mut self, event: Event) -> Option<()> {
        (self.phase == Phase::Playing).then_some(())?;
        match event {
            Event::NextRound => self.begin_next_round(),
            Event::Forfeited { seat } => {
                self.lasted[seat].take()?;
                let player = self.hands.players[seat].as_mut()?;
                if player.part == Part::Betting {
                    player.part = Part::Out;
                }
            }
            Event::Finished => {
                self.hands.end_round();
                self.results = BySeat::from_fn(|seat| self.placing(seat));
                self.phase = Phase::Finished;
            }
        }
        Some(())
    }

    fn begin_next_round(&mut self) {
        self.round = self.round.saturating_add(1);
        self.previous = self.hands.clone();
        self.hands.dealer = Hand::default();
        for seat in Seat::ALL {
            let Some(player) = &mut self.hands.players[seat] else { continue };
            (player.hand, player.part) = (Hand::default(), Part::Out);
            if self.lasted[seat].is_some() && player.bank > Money::ZERO {
                (player.part, self.lasted[seat]) = (Part::Betting, Some(self.round));
            }
        }
    }
}

/// The greater is the better. Those who still have money have all lasted equally long.
#[derive(PartialEq, PartialOrd)]
struct Merit {
    bank: Money,
    lasted: u16,
}

impl Play for Match {
    fn sit(&mut self, seat: Seat) {
        self.hands.players[seat] = Some(player_with(Money::ZERO));
        (self.previous.players[seat], self.lasted[seat], self.results[seat]) = (None, None, None);
    }

    fn leave(&mut self, seat: Seat) {
        self.hands.leave(seat);
    }

    fn begin_round(&mut self, _opener: Seat) {
        let seated = self.contenders();
        *self = Self { phase: Phase::Playing, ..Self::new(self.settings) };
        for seat in seated.iter() {
            self.hands.players[seat] = Some(player_with(STARTING_BANK));
            self.lasted[seat] = Some(0);
        }
    }

    fn end_round(&mut self) {
        self.hands.end_round();
        if self.phase == Phase::Playing {
            self.phase = Phase::Idle;
        }
    }

    fn question(&self, seat: Seat) -> Option<Question> {
        let &Player { bank, part, ref hand, .. } = self.hands.players[seat].as_ref()?;
        match (part, hand.total()) {
            // A bank that allows only one bet leaves nothing to ask.
            (Part::Betting, _) if bank > LEAST_BET.money() && self.to_bet().contains(seat) => {
                Some(Question::BetAtLeast { least: LEAST_BET, bank })
            }
            (Part::Drawing { .. }, total @ DEALT_TO..LIMIT) if self.to_deal().is_none() => {
                Some(Question::AnotherCard { total })
            }
            _ => None,
        }
    }

    /// The next match gives everyone money again.
    fn contenders(&self) -> Seats {
        self.hands.players.seats_where(|player| !player.gone)
    }

    fn has_a_stake(&self, seat: Seat) -> bool {
        self.phase == Phase::Playing && self.lasted[seat].is_some()
    }
}

fn player_with(bank: Money) -> Player {
    Player { bank, bought: bank, gone: false, hand: Hand::default(), part: Part::Out }
}

impl Settings {
    pub(super) fn details(self) -> String {
        format!(" match of {}", counted(self.rounds.get(), "round"))
    }
}
