//! TwentyOne: get closer to 21 than the dealer, without going over.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::outcome::Verdict;
use super::play::Play;
use super::question::Question;
use crate::values::money::{Money, Stake};
use crate::values::number::{Card, SeatCount};
use crate::values::seat::{BySeat, Seat, Seats};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TwentyOne {
    pub dealing: Dealing,
    pub players: BySeat<Option<Player>>,
    pub dealer: Hand,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default, deny_unknown_fields)]
#[ts(rename = "TwentyOneSettings")]
pub struct Settings {
    pub seats: SeatCount,
    pub dealing: Dealing,
}

impl Default for Settings {
    fn default() -> Self {
        Self { seats: SeatCount::MAX, dealing: Dealing::OneAtATime }
    }
}

/// In what order the players meet the dealer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Dealing {
    /// Each player bets, plays, meets a fresh dealer hand and is paid before the next one bets.
    OneAtATime,
    /// All bet at once, and the dealer plays one hand against them all.
    Together,
}

/// One seat's money and hand.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Player {
    /// A bet stays in the bank until it is settled.
    pub bank: Money,
    /// All the starting money that they have named, rebuys included.
    pub bought: Money,
    pub gone: bool,
    pub hand: Hand,
    pub part: Part,
}

/// Where a player stands in the round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Part {
    /// Naming their starting money.
    Buying,
    /// Not in this round.
    Out,
    /// Waiting to bet, or with an empty bank to be skipped.
    Betting,
    Drawing {
        bet: Stake,
    },
    Standing {
        bet: Stake,
    },
    Bust {
        bet: Stake,
    },
    Settled {
        bet: Stake,
        verdict: Verdict,
    },
}

/// The cards that a player or the dealer holds.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hand(Vec<Card>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename = "TwentyOneEvent", rename_all = "snake_case")]
pub enum Event {
    BoughtIn {
        seat: Seat,
        money: Stake,
    },
    /// A broke player is asked for starting money again.
    Rebuying {
        seat: Seat,
    },
    Bet {
        seat: Seat,
        bet: Stake,
    },
    Skipped {
        seat: Seat,
    },
    Drew {
        seat: Seat,
        card: Card,
    },
    Stood {
        seat: Seat,
    },
    Busted {
        seat: Seat,
    },
    DealerDrew {
        card: Card,
    },
    Settled {
        seat: Seat,
        verdict: Verdict,
        bet: Stake,
    },
    CashedOut {
        seat: Seat,
    },
}

/// The best total, and the highest that is not a bust.
pub const LIMIT: u16 = 21;
/// The dealer draws until the total is at least this.
pub const DEALER_STANDS_ON: u16 = 17;

impl TwentyOne {
    pub(super) fn new(settings: Settings) -> Self {
        Self { dealing: settings.dealing, players: BySeat::default(), dealer: Hand::default() }
    }

    /// The players who face the dealer's present hand, in seat order.
    pub fn dealt_in(&self) -> impl Iterator<Item = (Seat, &Player)> {
        let at_once = if self.dealing == Dealing::Together { Seat::ALL.len() } else { 1 };
        self.players.taken().filter(|(_, player)| player.part.is_unfinished()).take(at_once)
    }

    /// Whose hand is being played, once all the bets are in.
    pub fn to_draw(&self) -> Option<(Seat, &Player)> {
        let betting = self.dealt_in().any(|(_, player)| player.part == Part::Betting);
        let drawing =
            self.dealt_in().find(|(_, player)| matches!(player.part, Part::Drawing { .. }));
        drawing.filter(|_| !betting)
    }

    pub(super) fn apply(&mut self, event: Event) -> Option<()> {
        let Some(seat) = event.seat() else { return self.dealer.add(event.card()?) };
        let player = self.players[seat].as_mut()?;
        match (event, player.part) {
            (Event::BoughtIn { money, .. }, Part::Buying) => {
                player.bank = money.money();
                player.bought = player.bought.plus(money.gained());
                player.part = Part::Out;
            }
            (Event::Rebuying { .. }, _) => {
                player.part = Part::Buying;
                player.hand = Hand::default();
            }
            (Event::Bet { bet, .. }, Part::Betting) => {
                player.part = Part::Drawing { bet };
                self.dealer = Hand::default();
            }
            (Event::Skipped { .. }, Part::Betting) => player.part = Part::Out,
            (Event::Drew { card, .. }, Part::Drawing { .. }) => player.hand.add(card)?,
            (Event::Stood { .. }, Part::Drawing { bet }) => player.part = Part::Standing { bet },
            (Event::Busted { .. }, Part::Drawing { bet }) => player.part = Part::Bust { bet },
            (Event::Settled { verdict, bet, .. }, Part::Standing { .. } | Part::Bust { .. }) => {
                player.bank = player.bank.plus(verdict.pays(bet));
                player.part = Part::Settled { bet, verdict };
            }
            (Event::CashedOut { .. }, _) => self.players[seat] = None,
            _ => return None,
        }
        Some(())
    }
}

impl Play for TwentyOne {
    fn sit(&mut self, seat: Seat) {
        let (bank, bought, hand) = (Money::ZERO, Money::ZERO, Hand::default());
        self.players[seat] = Some(Player { bank, bought, gone: false, hand, part: Part::Buying });
    }

    fn leave(&mut self, seat: Seat) {
        if let Some(player) = &mut self.players[seat] {
            player.gone = true;
        }
    }

    fn begin_round(&mut self, _opener: Seat) {
        self.dealer = Hand::default();
        for player in self.players.values_mut().filter(|player| player.part != Part::Buying) {
            player.hand = Hand::default();
            player.part = Part::Betting;
        }
    }

    fn end_round(&mut self) {
        for player in self.players.values_mut().filter(|player| player.part.is_unfinished()) {
            player.part = Part::Out;
        }
    }

    fn question(&self, seat: Seat) -> Option<Question> {
        let player = self.players[seat].as_ref()?;
        match (player.part, player.hand.total()) {
            (Part::Buying, _) => Some(Question::StartingMoney),
            (Part::Betting, _) if player.bank > Money::ZERO => {
                let their_turn = self.dealt_in().any(|(dealt, _)| dealt == seat);
                their_turn.then_some(Question::Bet { bank: Some(player.bank) })
            }
            (Part::Drawing { .. }, total @ 1..LIMIT) => Some(Question::AnotherCard { total }),
            _ => None,
        }
    }

    fn contenders(&self) -> Seats {
        self.players.seats_where(|player| player.bank > Money::ZERO && !player.gone)
    }

    fn has_a_stake(&self, seat: Seat) -> bool {
        self.players[seat].as_ref().is_some_and(|player| player.part.bet_in_play().is_some())
    }
}

impl Player {
    /// Whether their bank is empty, and they have not asked for more.
    pub fn is_broke(&self) -> bool {
        self.bank == Money::ZERO && self.part != Part::Buying
    }
}

impl Part {
    /// The bet that has been placed and not yet settled.
    pub fn bet_in_play(self) -> Option<Stake> {
        match self {
            Self::Drawing { bet } | Self::Standing { bet } | Self::Bust { bet } => Some(bet),
            Self::Buying | Self::Out | Self::Betting | Self::Settled { .. } => None,
        }
    }

    fn is_unfinished(self) -> bool {
        self == Self::Betting || self.bet_in_play().is_some()
    }
}

impl Hand {
    /// In the order that they were drawn.
    pub fn cards(&self) -> &[Card] {
        &self.0
    }

    pub fn total(&self) -> u16 {
        self.0.iter().fold(0, |total, card| total.saturating_add(card.get()))
    }

    pub fn with(&self, card: Card) -> u16 {
        self.total().saturating_add(card.get())
    }

    fn add(&mut self, card: Card) -> Option<()> {
        (self.total() < LIMIT).then(|| self.0.push(card))
    }
}

impl Event {
    /// Whose event this is, unless it is the dealer's.
    pub fn seat(self) -> Option<Seat> {
        match self {
            Self::DealerDrew { .. } => None,
            Self::BoughtIn { seat, .. }
            | Self::Rebuying { seat }
            | Self::Bet { seat, .. }
            | Self::Skipped { seat }
            | Self::Drew { seat, .. }
            | Self::Stood { seat }
            | Self::Busted { seat }
            | Self::Settled { seat, .. }
            | Self::CashedOut { seat } => Some(seat),
        }
    }

    pub fn card(self) -> Option<Card> {
        match self {
            Self::Drew { card, .. } | Self::DealerDrew { card } => Some(card),
            _ => None,
        }
    }
}

impl Settings {
    pub(super) fn details(self) -> String {
        let together = self.dealing == Dealing::Together && self.seats > SeatCount::MIN;
        if together { ", dealt together" } else { "" }.to_owned()
    }
}
