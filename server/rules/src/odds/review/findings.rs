use parlor_protocol::{Chart, Net, Verdict};

use super::breakdown::Breakdown;
use super::faces::Faces;

/// What a game's own file makes of a player's rounds.
pub(super) struct Findings {
    /// What was played, such as `last 3 hands`.
    pub(super) subject: String,
    pub(super) ending: Ending,
    /// What luck came from: `cards` or `dice`.
    pub(super) draws: &'static str,
    /// Nothing, where the odds are not known.
    pub(super) breakdown: Option<Breakdown>,
    pub(super) chart: Option<Chart>,
    pub(super) chances: Vec<u16>,
    pub(super) faces: Faces,
}

/// How the play came out for the player.
pub(super) enum Ending {
    Race { verdict: Verdict, finish: Finish, rival: String },
    Bets { net: Net },
}

/// What ended a race.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Finish {
    Target,
    Leaving,
    NoAnswer,
    TimeCalled,
}

impl Ending {
    pub(super) fn verdict(&self) -> Verdict {
        match self {
            Self::Race { verdict, .. } => *verdict,
            Self::Bets { net } => match net.cents() {
                1.. => Verdict::Win,
                0 => Verdict::Tie,
                ..0 => Verdict::Loss,
            },
        }
    }

    /// Who the player was up against.
    pub(super) fn rival(&self) -> &str {
        match self {
            Self::Race { rival, .. } => rival,
            Self::Bets { .. } => "the house",
        }
    }
}
