use std::str::FromStr;
use std::time::Duration;

use parlor_protocol::games::pig::Strategy;
use parlor_protocol::{Target, Text};
use parlor_server::odds::Policy;

use super::command_line::CommandLine;
use super::query::Questions;
use crate::failure::Failure;

/// A built-in strategy or a program, as it was named on the command line.
#[derive(Clone, Debug)]
pub(crate) struct Bot {
    pub(crate) name: Text,
    kind: Kind,
}

#[derive(Clone, Debug)]
enum Kind {
    BuiltIn(Strategy),
    Program(CommandLine),
}

impl Bot {
    /// Finds out its move in every position. `progress` hears of each batch of answers.
    pub(crate) async fn policy(
        &self,
        questions: &Questions,
        progress: impl Fn(usize),
    ) -> Result<Policy, Failure> {
        match self.kind {
            Kind::BuiltIn(strategy) => Ok(Policy::built_in(strategy, questions.target)?),
            Kind::Program(ref program) => Ok(Policy::answering(
                questions.target,
                questions.ask_program(program, progress).await?,
            )),
        }
    }

    /// Finds out its moves before it takes a seat.
    pub(crate) async fn prepare(
        &self,
        target: Target,
        patience: Duration,
    ) -> Result<Policy, Failure> {
        let policy = self.policy(&Questions::new(target, patience)?, |_| {}).await;
        policy.map_err(|why| format!("{} cannot play. {why}", self.name).into())
    }

    /// A short name for it, such as `hold20` or `my_bot`.
    pub(super) fn stem(&self) -> String {
        match &self.kind {
            Kind::BuiltIn(strategy) => strategy.to_string(),
            Kind::Program(program) => program.stem(),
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
