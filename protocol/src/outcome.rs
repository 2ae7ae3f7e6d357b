use std::fmt::Display;

use serde::{Deserialize, Serialize};

use crate::{Money, Net, Ordinal, Stake};

/// How a round ended for one player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Bet { verdict: Verdict, bet: Stake },
    Race { verdict: Verdict, score: u16, against: u16, forfeit: bool },
    Match(Placing),
}

/// Where a player finished in a TwentyOne match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Placing {
    /// One more than the number who did better.
    pub place: u8,
    /// How many have this place, the player included.
    pub equals: u8,
    /// How many began the match.
    pub entrants: u8,
    pub bank: Money,
    pub forfeit: bool,
}

impl Outcome {
    /// Won, tied or lost.
    pub fn verdict(self) -> Verdict {
        match self {
            Self::Bet { verdict, .. } | Self::Race { verdict, .. } => verdict,
            Self::Match(placing) => placing.verdict(),
        }
    }

    /// Where the player finished, if this is the outcome of a match.
    pub fn placing(self) -> Option<Placing> {
        match self {
            Self::Match(placing) => Some(placing),
            Self::Bet { .. } | Self::Race { .. } => None,
        }
    }

    /// The result as a sentence about `name`.
    pub fn tell(self, name: impl Display) -> String {
        let verb = if self.verdict() == Verdict::Win { "wins" } else { "loses" };
        match self {
            Self::Match(placing) => format!("{name} {}.", placing.tell(Tense::Present)),
            _ if self.verdict() == Verdict::Tie => format!("{name} ties."),
            Self::Bet { bet, .. } => format!("{name} {verb} {bet}."),
            Self::Race { forfeit: true, .. } => format!("{name} {verb} by forfeit."),
            Self::Race { score, against, .. } => format!("{name} {verb} {score} to {against}."),
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Tense {
    Present,
    Past,
}

impl Placing {
    /// A shared first place is a tie, and so is a match played alone. With no money no one wins.
    pub fn verdict(self) -> Verdict {
        match self {
            Self { entrants: 1, .. } => Verdict::Tie,
            Self { forfeit: true, .. } | Self { bank: Money::ZERO, .. } => Verdict::Loss,
            Self { place: 1, equals: 1, .. } => Verdict::Win,
            Self { place: 1, .. } => Verdict::Tie,
            Self { .. } => Verdict::Loss,
        }
    }

    /// The words that follow the player's name.
    pub(crate) fn tell(self, tense: Tense) -> String {
        let Self { place, entrants, bank, forfeit, .. } = self;
        let with_bank = format!("the match with {bank}");
        let (present, past, rest) = match self.verdict() {
            _ if entrants == 1 && forfeit => ("leaves", "left", with_bank),
            _ if entrants == 1 => ("ends", "ended", with_bank),
            _ if forfeit => ("forfeits", "forfeited", "the match".to_owned()),
            Verdict::Win => ("wins", "won", with_bank),
            Verdict::Tie => ("shares", "shared", with_bank),
            Verdict::Loss => {
                ("is", "came", format!("{} of {entrants} with {bank}", Ordinal(place.into())))
            }
        };
        match tense {
            Tense::Present => format!("{present} {rest}"),
            Tense::Past => format!("{past} {rest}"),
        }
    }
}

/// How a round went, for one player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Win,
    Tie,
    Loss,
}

impl Verdict {
    /// What a bet comes to. In every game a win pays the bet once.
    pub fn pays(self, bet: Stake) -> Net {
        match self {
            Self::Win => bet.gained(),
            Self::Tie => Net::ZERO,
            Self::Loss => bet.lost(),
        }
    }
}
