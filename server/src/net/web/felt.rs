//! What lies on the table in each game, with the sums done. A game fills in only its own fields.

use parlor_protocol::games::{Game, craps, pig, twentyone};
use parlor_protocol::{Card, Die, Money, Net, Seat, Stake, Verdict};
use serde::Serialize;

/// What belongs to no seat.
#[derive(Debug, Default, Serialize)]
pub(super) struct Centre {
    dice: Vec<Die>,
    #[serde(skip_serializing_if = "Option::is_none")]
    dealer: Option<Hand>,
    #[serde(skip_serializing_if = "Option::is_none")]
    point: Option<u16>,
}

/// What lies before one seat.
#[derive(Debug, Default, Serialize)]
pub(super) struct Holding {
    /// The cards or the dice are with this seat.
    active: bool,
    verdict: Option<Verdict>,
    #[serde(skip_serializing_if = "Option::is_none")]
    hand: Option<Hand>,
    #[serde(skip_serializing_if = "Option::is_none")]
    bank: Option<Money>,
    #[serde(skip_serializing_if = "Option::is_none")]
    net: Option<Net>,
    #[serde(skip_serializing_if = "Option::is_none")]
    bet: Option<Stake>,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<u16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    turn_total: Option<u16>,
}

#[derive(Debug, Serialize)]
struct Hand {
    cards: Vec<Card>,
    total: u16,
    bust: bool,
}

impl Centre {
    pub(super) fn of(game: &Game, dice: &[Die]) -> Self {
        let bare = Self { dice: dice.to_vec(), ..Self::default() };
        match game {
            Game::TwentyOne(game) => Self { dealer: Some(Hand::of(&game.dealer)), ..bare },
            Game::Craps(game) => Self { point: game.phase.point(), ..bare },
            _ => bare,
        }
    }
}

impl Holding {
    /// Gives nothing for a seat that takes no part in the game.
    pub(super) fn at(game: &Game, seat: Seat) -> Option<Self> {
        match game {
            Game::TwentyOne(game) => Self::at_twentyone(game, seat),
            Game::Pig(game) => (seat <= Seat::SECOND).then(|| Self::at_pig(game, seat)),
            Game::Craps(game) => Self::at_craps(game, seat),
            _ => None,
        }
    }

    fn at_twentyone(game: &twentyone::TwentyOne, seat: Seat) -> Option<Self> {
        let player = game.players[seat].as_ref()?;
        let (bet, verdict) = match player.part {
            twentyone::Part::Settled { bet, verdict } => (Some(bet), Some(verdict)),
            part => (part.bet_in_play(), None),
        };
        Some(Self {
            active: game.to_draw().is_some_and(|(drawing, _)| drawing == seat),
            hand: Some(Hand::of(&player.hand)),
            bank: Some(player.bank),
            net: Some(player.bank.since(player.bought)),
            bet,
            verdict,
            ..Self::default()
        })
    }

    fn at_pig(game: &pig::Pig, seat: Seat) -> Self {
        Self {
            active: matches!(game.phase, pig::Phase::Turn { seat: mover, .. } if mover == seat),
            verdict: match game.phase {
                pig::Phase::Won { seat: winner } if winner == seat => Some(Verdict::Win),
                pig::Phase::Won { .. } => Some(Verdict::Loss),
                _ => None,
            },
            score: Some(game.scores[seat]),
            turn_total: Some(game.turn_total(seat)),
            ..Self::default()
        }
    }

    fn at_craps(game: &craps::Craps, seat: Seat) -> Option<Self> {
        let player = game.players[seat]?;
        let (bet, verdict) = match player.part {
            craps::Part::Settled { bet, verdict } => (Some(bet), Some(verdict)),
            part => (part.bet_in_play(), None),
        };
        let active = game.shooter == Some(seat);
        Some(Self { active, net: Some(player.net), bet, verdict, ..Self::default() })
    }
}

impl Hand {
    fn of(hand: &twentyone::Hand) -> Self {
        let total = hand.total();
        Self { cards: hand.cards().to_vec(), total, bust: total > twentyone::LIMIT }
    }
}
