//! What lies on a table, in terms that every game shares. Each game's file fills these in.

use parlor_protocol::games::GameEvent;
use parlor_protocol::{BySeat, Card, Die, Money, Net, Ordinal, Seat, Seats, Stake, Verdict};
use serde::Serialize;
use ts_rs::TS;

use crate::words::Words;

/// How a game is shown.
pub(crate) trait Show {
    /// The sentences for `event`, which has yet to be applied.
    fn tell(&self, event: GameEvent, names: &BySeat<&str>) -> Option<Vec<String>>;

    /// What `seat`, which has a stake in this round, would lose by leaving.
    fn cost_of_leaving(&self, seat: Seat) -> Option<Words>;

    /// What becomes of a round that the closing of its table ends, with something at stake.
    fn cut_short(&self) -> &'static str {
        "The round is cut short, and the bets in play are returned."
    }

    /// What players call one round of this game.
    fn round_word(&self) -> &'static str {
        "Round"
    }

    /// What belongs to no seat. `recent` has the round's latest events, oldest first.
    fn centre(&self, recent: &[GameEvent], names: &BySeat<&str>) -> Centre;

    /// What lies before `seat`, unless it takes no part in the game.
    fn holding(&self, seat: Seat, is_asked: bool) -> Option<Holding>;

    /// What `seat` needs in order to win, as the words that follow their name.
    fn need(&self, _seat: Seat, _names: &BySeat<&str>) -> Option<String> {
        None
    }

    /// Whether the server would give the odds here.
    fn gives_hints(&self) -> bool {
        true
    }

    /// The seats that could bring new money now.
    fn could_rebuy(&self) -> Seats {
        Seats::NONE
    }
}

/// All that a game has to show at one moment.
pub(crate) struct Felt {
    pub(crate) centre: Centre,
    pub(crate) holdings: BySeat<Option<Holding>>,
    pub(crate) gives_hints: bool,
    pub(crate) could_rebuy: Seats,
}

/// What belongs to no seat. A game fills in only its own fields.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, TS)]
pub struct Centre {
    /// The latest throw.
    pub dice: Vec<Die>,
    /// What was thrown before it in the same turn, oldest first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub earlier_dice: Vec<Die>,
    /// How much the turn that is under way has to lose.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub risk: Option<Risk>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dealer: Option<Hand>,
    /// Which hand that is, where it could be taken for another: `against Ann`, or `had` for the
    /// hand of the round before.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dealer_note: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub point: Option<u16>,
    /// What has just happened here.
    #[ts(skip)]
    pub caption: Option<Phrase>,
    /// What that means, or a reminder of the rule while nothing has happened.
    pub explanation: Option<String>,
    /// How far a match has got.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub progress: Option<String>,
    /// How a contest stands that outlasts a hand or a game: a match, a series or a streak.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub standing: Option<String>,
}

/// What lies before one seat. A game fills in only its own fields.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, TS)]
pub struct Holding {
    /// The cards or the dice are with this seat.
    pub active: bool,
    pub verdict: Option<Verdict>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hand: Option<Hand>,
    /// Where each player meets a dealer of their own: what theirs came to.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub faced: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(skip)]
    pub bank: Option<Money>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(skip)]
    pub net: Option<Net>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(skip)]
    pub bet: Option<Stake>,
    /// The bank, or with none the net, as a small screen shows it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub purse: Option<String>,
    /// The same for the bet.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stake: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<u16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub turn_total: Option<u16>,
    /// Where the player stands, unless a bet in play says it all.
    pub note: Option<Phrase>,
    /// In a match, unless all are level.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub place: Option<Ordinal>,
    /// In the last round of a match: what they need, as the words that follow their name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub need: Option<String>,
    /// The latest that has happened to this seat.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moment: Option<MomentKind>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub badge: Option<Badge>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Risk {
    Low,
    Rising,
    High,
    Extreme,
}

impl Risk {
    /// It shows only how much there is to lose. It is no hint, so it takes no notice of the scores.
    pub(crate) fn of(points: u32) -> Self {
        match points {
            ..8 => Self::Low,
            8..15 => Self::Rising,
            15..25 => Self::High,
            _ => Self::Extreme,
        }
    }
}

/// Each has a look and a sound of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum MomentKind {
    Hold,
    Lead,
    /// A 1 at Pig.
    Wipeout,
    AllIn,
    TwentyOne,
    Bust,
    Streak,
    Win,
    Tie,
    Loss,
}

/// What a seat has to show off, or to worry about.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Badge {
    pub kind: MomentKind,
    pub text: String,
}

/// Cards, with the sum done.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Hand {
    pub cards: Vec<Card>,
    pub total: u16,
    pub bust: bool,
}

/// A few words, and how much they matter.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Phrase {
    pub text: String,
    pub emphasis: Emphasis,
}

/// Each view has its own colour for these. No meaning rests on the colour alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Emphasis {
    Quiet,
    Strong,
    Good,
    Bad,
    Triumph,
}

impl Felt {
    /// `recent` has the round's latest events, oldest first.
    pub(crate) fn of(
        game: &dyn Show,
        recent: &[GameEvent],
        names: &BySeat<&str>,
        asked: Seats,
    ) -> Self {
        let holding = |seat| {
            let holding = game.holding(seat, asked.contains(seat))?;
            let net = || Some(format!("Net {}", holding.net?.in_brief()));
            Some(Holding {
                purse: holding.bank.map(Money::in_brief).or_else(net),
                stake: holding.bet.map(|bet| bet.money().in_brief()),
                need: game.need(seat, names),
                ..holding
            })
        };
        Self {
            centre: game.centre(recent, names),
            holdings: BySeat::from_fn(holding),
            gives_hints: game.gives_hints(),
            could_rebuy: game.could_rebuy(),
        }
    }
}

impl Holding {
    /// A seat with nothing in play, and why.
    pub(super) fn idle(why: &str) -> Self {
        Self { note: Some(Phrase::new(Emphasis::Quiet, why)), ..Self::default() }
    }

    pub(super) fn in_play(bet: Stake) -> Self {
        Self { bet: Some(bet), ..Self::default() }
    }

    pub(super) fn settled(bet: Stake, verdict: Verdict) -> Self {
        let sum = bet.money().in_brief();
        let note = match verdict {
            Verdict::Win => Phrase::new(Emphasis::Good, format!("wins {sum}")),
            Verdict::Tie => Phrase::new(Emphasis::Strong, "ties"),
            Verdict::Loss => Phrase::new(Emphasis::Bad, format!("loses {sum}")),
        };
        Self { verdict: Some(verdict), note: Some(note), ..Self::in_play(bet) }
    }

    /// The same, in words that cannot be taken for the round that has since begun.
    pub(super) fn into_last_result(mut self) -> Self {
        if let (Some(note), Some(bet), Some(verdict)) = (&mut self.note, self.bet, self.verdict) {
            note.text = match verdict {
                Verdict::Win => format!("just won {}", bet.money().in_brief()),
                Verdict::Tie => "just tied".to_owned(),
                Verdict::Loss => format!("just lost {}", bet.money().in_brief()),
            };
        }
        self
    }
}

impl Badge {
    pub(crate) fn streak(wins: u32) -> Self {
        Self { kind: MomentKind::Streak, text: format!("{wins} in a row") }
    }
}

impl Phrase {
    pub(crate) fn new(emphasis: Emphasis, text: impl Into<String>) -> Self {
        Self { text: text.into(), emphasis }
    }
}
