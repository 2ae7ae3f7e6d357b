//! The computer's ways of playing Pig, as a student is told of them. A command has the short words.

use parlor_protocol::games::GameSettings;
use parlor_protocol::games::pig::{self, Strategy};

pub(crate) struct Computer {
    pub(crate) level: &'static str,
    pub(crate) habit: &'static str,
}

impl Computer {
    pub(crate) fn of(strategy: Strategy) -> Self {
        let (level, habit) = match strategy {
            Strategy::Hold10 => ("easy", "It holds as soon as its turn is worth 10."),
            Strategy::Hold20 => ("medium", "It rolls on until its turn is worth 20."),
            Strategy::Perfect => ("hard", "It knows the odds, and never makes a mistake."),
        };
        Self { level, habit }
    }
}

/// The game and how it is set up. Unlike its `Display`, this calls the computer by its name.
pub fn friendly_title(game: GameSettings) -> String {
    match game.pig() {
        Some(pig::Settings { target, computer: Some(strategy), .. }) => {
            format!("Pig to {target}, against the {} computer", strategy.nickname())
        }
        _ => game.to_string(),
    }
}
