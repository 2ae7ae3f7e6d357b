//! A tournament at either game, with all that it takes to tell each entrant what is going on.

use std::fmt;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::history::UnixTime;
use super::place::{Absence, Place, TournamentPhase};
use crate::games::{GameSettings, pig, twentyone_match};
use crate::values::code::TableCode;
use crate::values::id::{Player, PlayerId};
use crate::values::name::Name;
use crate::values::number::{MatchRounds, Minutes, Rounds, SeatCount, Target};
use crate::values::page::Page;
use crate::words::counted::counted;

/// How a tournament stands.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TournamentReport {
    pub info: TournamentInfo,
    /// Those who have been in a round, the best first.
    pub places: Vec<Place>,
    /// Those who have signed up and have been in none, by name.
    pub newcomers: Vec<Player>,
    /// Those whom the host has taken out. They have no place.
    pub removed: Vec<PlayerId>,
    /// The latest round's. In a timed tournament, each entrant's latest, the newest first.
    pub pairings: Vec<Pairing>,
    pub interval: Option<Interval>,
}

/// Which tournament it is. `Display` gives a heading: what is played, and how far it has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct TournamentInfo {
    /// A room's tournaments are counted from 1.
    pub number: u32,
    /// Parlor 0.1.0 did not store it.
    pub opened_at: Option<UnixTime>,
    pub game: TournamentGame,
    /// A timed tournament is one long round.
    pub rounds: Rounds,
    /// The round under way, or else the latest. It is 0 before the first.
    pub round: u16,
    pub phase: TournamentPhase,
}

/// What is played in a tournament.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum TournamentGame {
    Pig(Target),
    /// A TwentyOne match of this length.
    Match(MatchRounds),
    /// As many games as fit in the time, with no rounds to wait for.
    TimedPig {
        target: Target,
        minutes: Minutes,
    },
}

/// Those who meet in a round, in seat order, or the one who has a bye.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pairing {
    pub players: Vec<(PlayerId, EntrantState)>,
    /// While it is open.
    pub table: Option<TableCode>,
}

/// How a round stands for one who is in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum EntrantState {
    /// They are at their table, or free to be seated.
    Present,
    /// Their game waits for them, for so long at most.
    Awaited {
        why: Absence,
        seconds: u32,
    },
    /// `equals` have this place, the player included.
    Placed {
        place: u8,
        equals: u8,
        points: u16,
    },
    Forfeited(Absence),
    Bye,
    /// The game does not count for them.
    Void,
}

/// What holds up the next round when the last one is over, or the end of a timed tournament.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Interval {
    Break {
        seconds: u32,
    },
    TooFewConnected,
    TimeLeft {
        seconds: u32,
    },
    /// The time is up, and the games that are under way have this much more.
    LastGames {
        seconds: u32,
    },
}

/// One line in the list of a room's tournaments.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct TournamentListing {
    pub info: TournamentInfo,
    pub entrants: u16,
    /// Once it is finished, the first few of those in first place.
    pub winners: Page<Name>,
}

impl TournamentInfo {
    /// Whether it has ended with no round that counts, and so has no results.
    pub fn was_called_off(&self) -> bool {
        self.phase == TournamentPhase::Finished && self.round == 0
    }
}

impl TournamentGame {
    pub fn is_timed(self) -> bool {
        matches!(self, Self::TimedPig { .. })
    }

    /// Nothing, at TwentyOne.
    pub fn target(self) -> Option<Target> {
        self.settings(SeatCount::MAX).target()
    }

    /// How a table is set up for it. Pig always has two seats.
    pub fn settings(self, seats: SeatCount) -> GameSettings {
        match self {
            Self::Pig(target) | Self::TimedPig { target, .. } => {
                GameSettings::Pig(pig::Settings { target, computer: None, hints: false })
            }
            Self::Match(rounds) => GameSettings::Match(twentyone_match::Settings { seats, rounds }),
        }
    }
}

impl TournamentReport {
    /// Whether someone who signs up now would be paired.
    pub fn has_games_to_pair(&self) -> bool {
        match self.info {
            TournamentInfo { phase: TournamentPhase::Finished, .. } => false,
            info if info.game.is_timed() => {
                !matches!(self.interval, Some(Interval::LastGames { .. }))
            }
            info => info.round < info.rounds.get(),
        }
    }

    /// Everyone who has signed up and has not been removed.
    pub fn entrants(&self) -> impl Iterator<Item = &Player> {
        self.places.iter().map(|place| &place.player).chain(&self.newcomers)
    }

    /// Those in first place, once it is finished. With no points no one wins.
    pub fn winners(&self) -> impl Iterator<Item = &Player> {
        let is_finished = self.info.phase == TournamentPhase::Finished;
        let first = self.places.iter().take_while(|place| place.rank == 1 && place.points > 0);
        first.filter(move |_| is_finished).map(|place| &place.player)
    }

    /// The places, for a list that has no other way to show a newcomer than as the last of them.
    /// One who never got to play is left out.
    pub fn places_with_newcomers(&self) -> Vec<Place> {
        let rank = self.places.len() as u16 + 1;
        let newcomers = self.newcomers.iter().filter(|_| self.has_games_to_pair());
        let newcomers = newcomers.map(|player| Place { rank, ..Place::of(player.clone()) });
        self.places.iter().cloned().chain(newcomers).collect()
    }
}

impl Pairing {
    /// Whether anyone in it has yet to get a result.
    pub fn is_undecided(&self) -> bool {
        self.players.iter().any(|(_, state)| state.is_undecided())
    }
}

impl EntrantState {
    pub fn is_undecided(self) -> bool {
        matches!(self, Self::Present | Self::Awaited { .. })
    }
}

impl fmt::Display for TournamentInfo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { game, rounds, round, .. } = *self;
        let length = match game {
            TournamentGame::TimedPig { minutes, .. } => counted(minutes.get(), "minute"),
            _ => counted(rounds.get(), "round"),
        };
        match (self.phase, round, game.is_timed()) {
            (TournamentPhase::SigningUp, ..) => write!(f, "{game}, {length}: signing up"),
            (TournamentPhase::Playing, 0, _) => write!(f, "{game}, {length}: about to begin"),
            (TournamentPhase::Playing, _, true) => write!(f, "{game}, {length}"),
            (TournamentPhase::Playing, _, false) => write!(f, "{game}, round {round} of {rounds}"),
            (TournamentPhase::Finished, 0, _) => write!(f, "{game}, called off"),
            (TournamentPhase::Finished, _, true) => write!(f, "{game}, {length}: finished"),
            (TournamentPhase::Finished, _, false) => {
                write!(f, "{game}, finished after round {round}")
            }
        }
    }
}

impl fmt::Display for TournamentGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Pig(target) | Self::TimedPig { target, .. } => write!(f, "Pig to {target}"),
            Self::Match(_) => f.write_str("TwentyOne matches"),
        }
    }
}
