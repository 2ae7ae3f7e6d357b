//! Each game's settings, events and public state. What happens next is for the server's rules.

pub mod craps;
pub mod pig;
pub mod twentyone;

use std::fmt;
use std::ops::{Deref, DerefMut};

use serde::{Deserialize, Serialize};

use crate::{BySeat, Draw, Outcome, Question, Refusal, Seat, SeatCount, Seats};

/// What a table needs from the game that is played at it.
pub trait Play {
    /// Someone has sat down. They play from the next round.
    fn sit(&mut self, seat: Seat);
    /// Someone has left. What they have in play stays until it is settled.
    fn leave(&mut self, seat: Seat);
    /// A round begins. `opener` is the seat of whoever runs the table.
    fn begin_round(&mut self, opener: Seat);
    /// The round is over, or cut short with its bets returned.
    fn end_round(&mut self);
    /// What the game asks `seat` now, if anything.
    fn question(&self, seat: Seat) -> Option<Question>;
    /// The people who could play another round.
    fn contenders(&self) -> Seats;
    /// What `seat` would lose by leaving in this round, as a sentence.
    fn cost_of_leaving(&self, seat: Seat) -> Option<String>;

    /// How contenders are asked whether they go on.
    fn again(&self) -> Question {
        Question::PlayAgain
    }

    /// What players call one round of this game.
    fn round_word(&self) -> &'static str {
        "Round"
    }
}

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
        match (self, event) {
            (Self::Pig(game), GameEvent::Pig(event)) => game.outcomes(event),
            (_, GameEvent::TwentyOne(twentyone::Event::Settled { seat, verdict, bet }))
            | (_, GameEvent::Craps(craps::Event::Settled { seat, verdict, bet })) => {
                vec![(seat, Outcome::Bet { verdict, bet })]
            }
            _ => Vec::new(),
        }
    }

    pub(crate) fn apply(&mut self, event: GameEvent) -> Option<()> {
        match (self, event) {
            (Self::TwentyOne(game), GameEvent::TwentyOne(event)) => game.apply(event),
            (Self::Pig(game), GameEvent::Pig(event)) => game.apply(event),
            (Self::Craps(game), GameEvent::Craps(event)) => game.apply(event),
            _ => None,
        }
    }

    pub(crate) fn tell(&self, event: GameEvent, names: &BySeat<&str>) -> Vec<String> {
        let sentences = match (self, event) {
            (Self::TwentyOne(game), GameEvent::TwentyOne(event)) => game.tell(event, names),
            (Self::Pig(game), GameEvent::Pig(event)) => game.tell(event, names),
            (Self::Craps(game), GameEvent::Craps(event)) => game.tell(event, names),
            _ => None,
        };
        sentences.unwrap_or_default()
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
        match self {
            Self::TwentyOne(_) => "TwentyOne",
            Self::Pig(_) => "Pig",
            Self::Craps(_) => "Craps",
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
        if let Self::Pig(settings) = self { settings.check() } else { Ok(()) }
    }

    /// Whether the game can start with seats still empty.
    pub fn starts_early(self) -> bool {
        !matches!(self, Self::Pig(_))
    }

    /// The rules in a few lines, for a player at the table.
    pub fn rules(self) -> &'static [&'static str] {
        match self {
            Self::TwentyOne(_) => twentyone::RULES,
            Self::Pig(_) => pig::RULES,
            Self::Craps(_) => craps::RULES,
        }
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
