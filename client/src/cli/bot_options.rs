//! The options that the commands for bots share.

use std::time::Duration;

use clap::{Args, ValueEnum, value_parser};
use parlor_homework::BotGame;
use parlor_protocol::Target;
use parlor_protocol::games::pig::USUAL_TARGET;

pub(super) const USUAL_PATIENCE: Duration = Duration::from_secs(10);

/// What bots are asked about, and how long they may take.
#[derive(Clone, Copy, Debug, Args)]
pub(super) struct Conditions {
    /// The score that wins at Pig, 1 to 200 [default: 100]
    #[arg(long, value_name = "N")]
    target: Option<Target>,

    /// Stop a program that is idle for this long, or takes 12 times as long in all
    #[arg(long, value_name = "SECONDS", default_value_t = USUAL_PATIENCE.as_secs() as u32, value_parser = value_parser!(u32).range(1..))]
    patience: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
#[value(rename_all = "lower")]
pub(super) enum Game {
    Pig,
    #[value(alias = "21", alias = "twenty-one")]
    TwentyOne,
}

impl Conditions {
    pub(super) fn target(self) -> Target {
        self.target.unwrap_or(USUAL_TARGET)
    }

    pub(super) fn has_a_target(self) -> bool {
        self.target.is_some()
    }

    pub(super) fn patience(self) -> Duration {
        Duration::from_secs(self.patience.into())
    }
}

impl Game {
    pub(super) fn with(self, target: Target) -> BotGame {
        match self {
            Self::Pig => BotGame::Pig(target),
            Self::TwentyOne => BotGame::TwentyOne,
        }
    }
}
