//! What is said and shown of each game.

// No `match` here has a catch-all arm, so the compiler names every place that a new game needs.

pub(crate) mod computer;
mod craps;
pub(crate) mod felt;
mod need;
mod pig;
pub(crate) mod setup;
mod twentyone;
pub(crate) mod twentyone_match;
mod winner_stays;

use felt::Show;
use parlor_protocol::games::{Game, GameEvent, GameKind, GameSettings};
use setup::GameInfo;

use crate::pacing::Cue;

pub(crate) fn show(game: &Game) -> &dyn Show {
    match game {
        Game::TwentyOne(game) => game,
        Game::Pig(game) => game,
        Game::Craps(game) => game,
        Game::Match(game) => &**game,
        Game::WinnerStays(game) => game,
    }
}

/// The rules in a few lines, for a player at the table.
pub fn how_to_play(game: GameSettings) -> &'static [&'static str] {
    match game {
        GameSettings::Match(_) => twentyone_match::RULES,
        GameSettings::WinnerStays(_) => winner_stays::RULES,
        GameSettings::TwentyOne(_) | GameSettings::Pig(_) | GameSettings::Craps(_) => {
            GameInfo::of(game.kind()).rules
        }
    }
}

impl GameInfo {
    pub fn of(game: GameKind) -> &'static Self {
        match game {
            GameKind::TwentyOne => &twentyone::INFO,
            GameKind::Pig => &pig::INFO,
            GameKind::Craps => &craps::INFO,
        }
    }
}

impl Cue {
    pub(crate) fn of(event: GameEvent) -> Self {
        match event {
            GameEvent::TwentyOne(event) => twentyone::cue(event),
            GameEvent::Pig(event) => pig::cue(event),
            GameEvent::Craps(event) => craps::cue(event),
            GameEvent::Match(event) => twentyone_match::cue(event),
        }
    }
}
