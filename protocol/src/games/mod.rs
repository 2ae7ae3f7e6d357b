//! Each game's settings, events and public state. What happens next is for the server's rules.

// This file is the list of games. Nearly every `match` in it names each game, so that the compiler
// points to where a new one has to be added.

pub mod craps;
pub(crate) mod outcome;
pub mod pig;
mod play;
pub(crate) mod question;
pub(crate) mod round;
mod strategy;
pub mod twentyone;
pub mod twentyone_match;
pub mod winner_stays;

use std::fmt;
use std::ops::{Deref, DerefMut};

use outcome::Outcome;
use round::Draw;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::refusal::Refusal;
use crate::values::id::Player;
use crate::values::number::{SeatCount, Target};
use crate::values::seat::Seat;

pub use play::Play;

/// The state of whichever game a table plays. It dereferences to [`Play`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Game {
    TwentyOne(twentyone::TwentyOne),
    Pig(pig::Pig),
    Craps(craps::Craps),
    // Boxed, so that tables of the other games hold no memory for it.
    Match(Box<twentyone_match::Match>),
    #[serde(rename = "winner_stays")]
    WinnerStays(winner_stays::WinnerStays),
}

/// Something that happens in whichever game a table plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum GameEvent {
    TwentyOne(twentyone::Event),
    Pig(pig::Event),
    Craps(craps::Event),
    Match(twentyone_match::Event),
}

/// A game and how it is set up. `Display` gives its name, then the details.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum GameSettings {
    TwentyOne(twentyone::Settings),
    Pig(pig::Settings),
    Craps(craps::Settings),
    Match(twentyone_match::Settings),
    #[serde(rename = "winner_stays")]
    WinnerStays(winner_stays::Settings),
}

/// A game as the menu lists it, so that a match is TwentyOne and winner stays is Pig.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum GameKind {
    Craps,
    Pig,
    TwentyOne,
}

impl GameKind {
    /// In the order of the menu.
    pub const ALL: &[Self] = &[Self::Craps, Self::Pig, Self::TwentyOne];

    pub const fn name(self) -> &'static str {
        match self {
            Self::TwentyOne => "TwentyOne",
            Self::Pig => "Pig",
            Self::Craps => "Craps",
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
            GameSettings::Match(settings) => {
                Self::Match(Box::new(twentyone_match::Match::new(settings)))
            }
            GameSettings::WinnerStays(settings) => {
                Self::WinnerStays(winner_stays::WinnerStays::new(settings))
            }
        }
    }

    /// The results that `event`, which has yet to be applied, gives to people.
    pub fn outcomes(&self, event: GameEvent) -> Vec<(Seat, Outcome)> {
        match (self, event) {
            (Self::Match(game), GameEvent::Match(event)) => game.outcomes(event),
            // A match has one result for each player, however many hands it has.
            (Self::Match(_), _) => Vec::new(),
            (_, GameEvent::Pig(event)) if let Some(game) = self.pig() => game.outcomes(event),
            (_, event) => Vec::from_iter(event.settlement()),
        }
    }

    /// The game of Pig that is played here, with or without a queue.
    pub fn pig(&self) -> Option<&pig::Pig> {
        match self {
            Self::Pig(pig) | Self::WinnerStays(winner_stays::WinnerStays { pig, .. }) => Some(pig),
            Self::TwentyOne(_) | Self::Craps(_) | Self::Match(_) => None,
        }
    }

    /// The banks and hands of TwentyOne that are played here, in a match or not.
    pub fn hands(&self) -> Option<&twentyone::TwentyOne> {
        match self {
            Self::TwentyOne(game) => Some(game),
            Self::Match(game) => Some(&game.hands),
            Self::Pig(_) | Self::Craps(_) | Self::WinnerStays(_) => None,
        }
    }

    pub fn winner_stays(&self) -> Option<&winner_stays::WinnerStays> {
        if let Self::WinnerStays(game) = self { Some(game) } else { None }
    }

    pub(crate) fn queue_mut(&mut self) -> Option<&mut Vec<Player>> {
        if let Self::WinnerStays(game) = self { Some(&mut game.queue) } else { None }
    }

    pub(crate) fn apply(&mut self, event: GameEvent) -> Option<()> {
        match (self, event) {
            (Self::TwentyOne(game), GameEvent::TwentyOne(event)) => game.apply(event),
            (Self::Pig(game), GameEvent::Pig(event)) => game.apply(event),
            (Self::Craps(game), GameEvent::Craps(event)) => game.apply(event),
            (Self::Match(game), event) => game.apply(event),
            (Self::WinnerStays(game), GameEvent::Pig(event)) => game.apply(event),
            (Self::TwentyOne(_) | Self::Pig(_) | Self::Craps(_) | Self::WinnerStays(_), _) => None,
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
            Self::Match(game) => &**game,
            Self::WinnerStays(game) => game,
        }
    }
}

impl DerefMut for Game {
    fn deref_mut(&mut self) -> &mut Self::Target {
        match self {
            Self::TwentyOne(game) => game,
            Self::Pig(game) => game,
            Self::Craps(game) => game,
            Self::Match(game) => &mut **game,
            Self::WinnerStays(game) => game,
        }
    }
}

impl GameEvent {
    /// The bet that this settles, and whose it is.
    pub fn settlement(self) -> Option<(Seat, Outcome)> {
        match self {
            Self::TwentyOne(twentyone::Event::Settled { seat, verdict, bet })
            | Self::Craps(craps::Event::Settled { seat, verdict, bet }) => {
                Some((seat, Outcome::Bet { verdict, bet }))
            }
            Self::TwentyOne(_) | Self::Pig(_) | Self::Craps(_) | Self::Match(_) => None,
        }
    }

    pub(crate) fn draws(self) -> [Option<Draw>; 2] {
        match self {
            Self::TwentyOne(event) => [event.card().map(Draw::from), None],
            Self::Pig(pig::Event::Rolled { die, .. }) => [Some(die.into()), None],
            Self::Craps(craps::Event::Rolled { roll, .. }) => roll.0.map(|die| Some(die.into())),
            Self::Pig(_) | Self::Craps(_) | Self::Match(_) => [None, None],
        }
    }
}

impl GameSettings {
    /// The columns of the standings. They are stored by name.
    pub const CONTESTS: &[&str] = &["Pig", "Pig v computer", "TwentyOne", "Craps", "Matches"];

    /// The game's name alone, such as `Pig`.
    pub fn name(self) -> &'static str {
        self.kind().name()
    }

    pub fn kind(self) -> GameKind {
        match self {
            Self::TwentyOne(_) | Self::Match(_) => GameKind::TwentyOne,
            Self::Pig(_) | Self::WinnerStays(_) => GameKind::Pig,
            Self::Craps(_) => GameKind::Craps,
        }
    }

    /// How each game is set up at a table of Pig, with or without a queue.
    pub fn pig(self) -> Option<pig::Settings> {
        match self {
            Self::Pig(settings) => Some(settings),
            Self::WinnerStays(settings) => Some(settings.pig()),
            Self::TwentyOne(_) | Self::Craps(_) | Self::Match(_) => None,
        }
    }

    /// The score that wins, in a game that is a race.
    pub fn target(self) -> Option<Target> {
        self.pig().map(|settings| settings.target)
    }

    /// How many people can sit down. The dealer and the computer need no seat.
    pub fn seats(self) -> SeatCount {
        match self {
            Self::TwentyOne(settings) => settings.seats,
            Self::Pig(settings) => settings.seats(),
            Self::Craps(settings) => settings.seats,
            Self::Match(settings) => settings.seats,
            Self::WinnerStays(settings) => settings.pig().seats(),
        }
    }

    /// How many people can join, in its seats and in any queue.
    pub fn places(self) -> usize {
        let has_a_queue = matches!(self, Self::WinnerStays(_));
        usize::from(self.seats().get()) + if has_a_queue { winner_stays::LONGEST_QUEUE } else { 0 }
    }

    /// The same game with so many seats, as far as it can have them. Pig for three has a queue.
    pub fn for_a_group_of(self, seats: SeatCount) -> Self {
        match self {
            Self::TwentyOne(it) => Self::TwentyOne(twentyone::Settings { seats, ..it }),
            Self::Craps(_) => Self::Craps(craps::Settings { seats }),
            Self::Match(it) => Self::Match(twentyone_match::Settings { seats, ..it }),
            Self::Pig(_) if seats > self.seats() => self.with_a_queue(),
            Self::Pig(_) | Self::WinnerStays(_) => self,
        }
    }

    /// Only Pig between people can have one.
    pub fn with_a_queue(self) -> Self {
        let Self::Pig(pig::Settings { target, computer: None, hints }) = self else { return self };
        Self::WinnerStays(winner_stays::Settings { target, hints })
    }

    /// Whether a table can be opened with these settings.
    pub fn check(self) -> Result<(), Refusal> {
        self.pig().map_or(Ok(()), pig::Settings::check)
    }

    /// Whether the game can start with seats still empty.
    pub fn starts_early(self) -> bool {
        match self {
            Self::TwentyOne(_) | Self::Craps(_) | Self::Match(_) => true,
            Self::Pig(_) | Self::WinnerStays(_) => false,
        }
    }

    /// Whether each of the table's rounds is a whole game, which ends with a winner.
    pub fn has_winners(self) -> bool {
        match self {
            Self::Pig(_) | Self::WinnerStays(_) | Self::Match(_) => true,
            Self::TwentyOne(_) | Self::Craps(_) => false,
        }
    }
}

impl fmt::Display for GameSettings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let details = match self {
            Self::TwentyOne(settings) => settings.details(),
            Self::Pig(settings) => settings.details(),
            Self::Craps(_) => String::new(),
            Self::Match(settings) => settings.details(),
            Self::WinnerStays(settings) => settings.details(),
        };
        f.pad(&format!("{}{details}", self.name()))
    }
}
