//! Each game's settings, events and public state. What happens next is for the server's rules.

// This file is the list of games. No `match` in it has a catch-all arm, so the compiler names
// every place that a new game has to be added to.

pub mod craps;
pub(crate) mod felt;
pub mod pig;
mod play;
pub(crate) mod setup;
mod strategy;
pub mod twentyone;

use std::fmt;
use std::ops::{Deref, DerefMut};

use felt::{Cue, Felt};
pub use play::Play;
use serde::{Deserialize, Serialize};
use setup::GameInfo;

use crate::{BySeat, Draw, Outcome, Refusal, Seat, SeatCount, Seats, Target};

/// The state of whichever game a table plays. It dereferences to [`Play`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Game {
    TwentyOne(twentyone::TwentyOne),
    Pig(pig::Pig),
    Craps(craps::Craps),
}

/// Something that happens in whichever game a table plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum GameEvent {
    TwentyOne(twentyone::Event),
    Pig(pig::Event),
    Craps(craps::Event),
}

/// A game and how it is set up. `Display` gives its name, then the details.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum GameSettings {
    TwentyOne(twentyone::Settings),
    Pig(pig::Settings),
    Craps(craps::Settings),
}

/// A game, whatever its settings. Unlike the enums above, other crates can match it exhaustively.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum GameKind {
    Craps,
    Pig,
    TwentyOne,
}

/// A borrowed [`Game`] that other crates can match exhaustively.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub enum GameRef<'a> {
    TwentyOne(&'a twentyone::TwentyOne),
    Pig(&'a pig::Pig),
    Craps(&'a craps::Craps),
}

impl GameKind {
    /// In the order of the menu.
    pub const ALL: &[Self] = &[Self::Craps, Self::Pig, Self::TwentyOne];

    pub fn info(self) -> &'static GameInfo {
        match self {
            Self::TwentyOne => &twentyone::view::INFO,
            Self::Pig => &pig::view::INFO,
            Self::Craps => &craps::view::INFO,
        }
    }
}

impl Game {
    /// The game before anyone has sat down.
    pub fn new(settings: GameSettings) -> Self {
        match settings {
            GameSettings::TwentyOne(settings) => {
                Self::TwentyOne(twentyone::TwentyOne::new(settings))
            }
            GameSettings::Pig(settings) => Self::Pig(pig::Pig::new(settings)),
            GameSettings::Craps(_) => Self::Craps(craps::Craps::default()),
        }
    }

    /// The results that `event`, which has yet to be applied, gives to people.
    pub fn outcomes(&self, event: GameEvent) -> Vec<(Seat, Outcome)> {
        match event {
            GameEvent::TwentyOne(twentyone::Event::Settled { seat, verdict, bet })
            | GameEvent::Craps(craps::Event::Settled { seat, verdict, bet }) => {
                vec![(seat, Outcome::Bet { verdict, bet })]
            }
            GameEvent::Pig(event) if let Self::Pig(game) = self => game.outcomes(event),
            GameEvent::TwentyOne(_) | GameEvent::Pig(_) | GameEvent::Craps(_) => Vec::new(),
        }
    }

    #[doc(hidden)]
    pub fn by_ref(&self) -> GameRef<'_> {
        match self {
            Self::TwentyOne(game) => GameRef::TwentyOne(game),
            Self::Pig(game) => GameRef::Pig(game),
            Self::Craps(game) => GameRef::Craps(game),
        }
    }

    pub(crate) fn apply(&mut self, event: GameEvent) -> Option<()> {
        match (self, event) {
            (Self::TwentyOne(game), GameEvent::TwentyOne(event)) => game.apply(event),
            (Self::Pig(game), GameEvent::Pig(event)) => game.apply(event),
            (Self::Craps(game), GameEvent::Craps(event)) => game.apply(event),
            (Self::TwentyOne(_) | Self::Pig(_) | Self::Craps(_), _) => None,
        }
    }

    pub(crate) fn tell(&self, event: GameEvent, names: &BySeat<&str>) -> Vec<String> {
        let sentences = match (self, event) {
            (Self::TwentyOne(game), GameEvent::TwentyOne(event)) => game.tell(event, names),
            (Self::Pig(game), GameEvent::Pig(event)) => game.tell(event, names),
            (Self::Craps(game), GameEvent::Craps(event)) => game.tell(event, names),
            (Self::TwentyOne(_) | Self::Pig(_) | Self::Craps(_), _) => None,
        };
        sentences.unwrap_or_default()
    }

    /// What the game shows. `recent` has the round's latest events, oldest first.
    pub(crate) fn felt(&self, recent: &[GameEvent], names: &BySeat<&str>, asked: Seats) -> Felt {
        match self {
            Self::TwentyOne(game) => Felt::of(game, recent, names, asked),
            Self::Pig(game) => Felt::of(game, recent, names, asked),
            Self::Craps(game) => Felt::of(game, recent, names, asked),
        }
    }
}

impl Deref for Game {
    type Target = dyn Play;

    fn deref(&self) -> &Self::Target {
        match self {
            Self::TwentyOne(game) => game,
            Self::Pig(game) => game,
            Self::Craps(game) => game,
        }
    }
}

impl DerefMut for Game {
    fn deref_mut(&mut self) -> &mut Self::Target {
        match self {
            Self::TwentyOne(game) => game,
            Self::Pig(game) => game,
            Self::Craps(game) => game,
        }
    }
}

impl GameEvent {
    #[doc(hidden)]
    pub fn cue(self) -> Cue {
        match self {
            Self::TwentyOne(event) => event.cue(),
            Self::Pig(event) => event.cue(),
            Self::Craps(event) => event.cue(),
        }
    }

    pub(crate) fn draws(self) -> [Option<Draw>; 2] {
        match self {
            Self::TwentyOne(event) => [event.card().map(Draw::from), None],
            Self::Pig(pig::Event::Rolled { die, .. }) => [Some(die.into()), None],
            Self::Craps(craps::Event::Rolled { roll, .. }) => roll.0.map(|die| Some(die.into())),
            Self::Pig(_) | Self::Craps(_) => [None, None],
        }
    }
}

impl GameSettings {
    /// The columns of the standings, which are ranked by the first. They are stored by name.
    pub const CONTESTS: &[&str] = &["Pig", "Pig v computer", "TwentyOne", "Craps"];

    /// The game's name alone, such as `Pig`.
    pub fn name(self) -> &'static str {
        self.kind().info().name
    }

    #[doc(hidden)]
    pub fn kind(self) -> GameKind {
        match self {
            Self::TwentyOne(_) => GameKind::TwentyOne,
            Self::Pig(_) => GameKind::Pig,
            Self::Craps(_) => GameKind::Craps,
        }
    }

    /// The score that wins, in a game that is a race.
    #[doc(hidden)]
    pub fn target(self) -> Option<Target> {
        match self {
            Self::Pig(settings) => Some(settings.target),
            Self::TwentyOne(_) | Self::Craps(_) => None,
        }
    }

    /// How many people can sit down. The dealer and the computer need no seat.
    pub fn seats(self) -> SeatCount {
        match self {
            Self::TwentyOne(settings) => settings.seats,
            Self::Pig(settings) => settings.seats(),
            Self::Craps(settings) => settings.seats,
        }
    }

    /// Whether a table can be opened with these settings.
    pub fn check(self) -> Result<(), Refusal> {
        match self {
            Self::Pig(settings) => settings.check(),
            Self::TwentyOne(_) | Self::Craps(_) => Ok(()),
        }
    }

    /// Whether the game can start with seats still empty.
    pub fn starts_early(self) -> bool {
        match self {
            Self::TwentyOne(_) | Self::Craps(_) => true,
            Self::Pig(_) => false,
        }
    }

    /// The rules in a few lines, for a player at the table.
    pub fn rules(self) -> &'static [&'static str] {
        self.kind().info().rules
    }
}

impl fmt::Display for GameSettings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let details = match self {
            Self::TwentyOne(settings) => settings.details(),
            Self::Pig(settings) => settings.details(),
            Self::Craps(_) => String::new(),
        };
        f.pad(&format!("{}{details}", self.name()))
    }
}
