//! What is kept of finished games: each player's results, and the standings.

use std::fmt;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::games::GameSettings;
use crate::games::outcome::{Outcome, Verdict};
use crate::table::record::RoundId;
use crate::values::id::Player;
use crate::values::name::Name;
use crate::values::text::Text;

/// A moment, in seconds since 1970 began in UTC.
pub type UnixTime = i64;

/// One line of a player's history.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Played {
    /// Each player's games are counted from 1.
    pub number: u32,
    pub at: UnixTime,
    pub result: RoundResult,
}

/// How a round went for one player.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct RoundResult {
    pub round: RoundId,
    pub game: GameSettings,
    #[ts(skip)]
    pub outcome: Outcome,
    /// The others at the table. They are stored by their names then, and sent by their names now.
    pub company: Vec<Name>,
    pub rehearsal: bool,
}

/// One line of the standings.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Standing {
    /// By wins in the contest that it is [`RankedBy`], and then by fewest losses. Equals share a
    /// rank, and someone who has played no such game has none.
    pub rank: Option<u32>,
    pub player: Player,
    /// A tally for each of [`GameSettings::CONTESTS`] that the player has taken part in.
    pub tallies: Vec<(Text, Tally)>,
}

/// What the standings are ranked by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum RankedBy {
    /// Pig between people.
    #[default]
    Pig,
    Matches,
}

/// `Display` gives wins, ties and losses as `5-0-2`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Tally {
    pub wins: u32,
    pub ties: u32,
    pub losses: u32,
}

impl RoundResult {
    /// Which of [`GameSettings::CONTESTS`] this counts in for `player`. A bot is a computer too.
    pub fn contest(&self, player: &Name) -> &'static str {
        let has_a_bot = self.company.iter().chain([player]).any(Name::is_bot);
        match self.game {
            GameSettings::Pig(pig) if pig.computer.is_some() || has_a_bot => "Pig v computer",
            GameSettings::WinnerStays(_) if has_a_bot => "Pig v computer",
            GameSettings::Match(_) => RankedBy::Matches.contest(),
            game => game.name(),
        }
    }

    /// Whether it counts in the standings, which a rehearsal and a match played alone do not.
    pub fn counts(&self) -> bool {
        !self.rehearsal && self.outcome.placing().is_none_or(|placing| placing.entrants > 1)
    }
}

impl RankedBy {
    /// Every way to rank, the usual one first.
    pub const ALL: &[Self] = &[Self::Pig, Self::Matches];

    /// Which of [`GameSettings::CONTESTS`] this is.
    pub const fn contest(self) -> &'static str {
        match self {
            Self::Pig => "Pig",
            Self::Matches => "Matches",
        }
    }
}

impl Standing {
    /// The tally in one contest, which is empty if the player took no part in it.
    pub fn tally(&self, contest: &str) -> Tally {
        let found = self.tallies.iter().find(|(name, _)| name.as_str() == contest);
        found.map(|(_, tally)| *tally).unwrap_or_default()
    }
}

impl Tally {
    /// Adds one result.
    pub fn count(&mut self, verdict: Verdict) {
        let count = match verdict {
            Verdict::Win => &mut self.wins,
            Verdict::Tie => &mut self.ties,
            Verdict::Loss => &mut self.losses,
        };
        *count = count.saturating_add(1);
    }

    /// Whether there are no results at all.
    pub fn is_empty(self) -> bool {
        self == Self::default()
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}-{}-{}", self.wins, self.ties, self.losses))
    }
}
