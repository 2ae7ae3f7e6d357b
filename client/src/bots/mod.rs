//! Pig players that are programs. They run on this computer, and never on a server.

mod arena;
mod child;
mod command_line;
mod interview;
mod player;
mod ranking;
mod replies;
mod seat;

use std::str::FromStr;
use std::time::Duration;

pub(crate) use arena::ArenaOptions;
use clap::{Args, value_parser};
use command_line::CommandLine;
use interview::Questions;
use parlor_protocol::games::pig::{Strategy, USUAL_TARGET};
use parlor_protocol::{Target, Text};
use parlor_server::odds::Policy;
pub(crate) use seat::BotOptions;

use crate::Failure;

/// A built-in strategy or a program, as it was named on the command line.
#[derive(Clone, Debug)]
pub(crate) struct Bot {
    name: Text,
    kind: Kind,
}

#[derive(Clone, Debug)]
enum Kind {
    BuiltIn(Strategy),
    Program(CommandLine),
}

/// What bots are asked about, and how long they may take.
#[derive(Clone, Copy, Debug, Args)]
struct Conditions {
    /// The score that wins, 1 to 200
    #[arg(long, value_name = "N", default_value_t = USUAL_TARGET)]
    target: Target,
    /// Stop a program that is idle for this long, or takes 12 times as long in all
    #[arg(long, value_name = "SECONDS", default_value_t = 10, value_parser = value_parser!(u32).range(1..))]
    patience: u32,
}

impl Bot {
    /// Finds out its move in every position. `progress` hears of each batch of answers.
    async fn policy(
        &self,
        questions: &Questions,
        progress: impl Fn(usize),
    ) -> Result<Policy, Failure> {
        match self.kind {
            Kind::BuiltIn(strategy) => Ok(Policy::built_in(strategy, questions.target)?),
            Kind::Program(ref program) => {
                Ok(Policy::answering(questions.target, questions.put_to(program, progress).await?))
            }
        }
    }
}

impl FromStr for Bot {
    type Err = &'static str;

    fn from_str(typed: &str) -> Result<Self, Self::Err> {
        let kind = match typed.parse() {
            Ok(strategy) => Kind::BuiltIn(strategy),
            Err(_) => Kind::Program(typed.parse()?),
        };
        Ok(Self { name: Text::lossy(typed), kind })
    }
}

impl Conditions {
    fn questions(self) -> Result<Questions, Failure> {
        Ok(Questions::new(self.target, Duration::from_secs(self.patience.into()))?)
    }
}
