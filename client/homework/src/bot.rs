use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

use parlor_protocol::games::pig::Strategy;
use parlor_protocol::{Answer, Target, Text};
use parlor_rules::odds::{HandPolicy, Policy};

use crate::Failure;
use crate::exam::{Answers, examine, missing_main};
use crate::program::{CommandLine, Language, Program, Source, file_name};
use crate::questions::{BotGame, Questions};
use crate::remedy::Remedy;
use crate::submissions::{Homework, Submission};

/// A built-in strategy or a program, as it was named on the command line or in a folder.
#[derive(Clone, Debug)]
pub struct Bot {
    pub name: Text,
    kind: Kind,
}

#[derive(Clone, Debug)]
enum Kind {
    BuiltIn(Strategy),
    Command(CommandLine),
    /// It runs in the current folder, as a command does.
    File(PathBuf),
    /// It runs in a copy of its own folder.
    Submission(Submission),
}

impl Bot {
    pub fn all_in(homework: Homework) -> impl Iterator<Item = Self> {
        let bot = |it: Submission| Self { name: file_name(&it.path), kind: Kind::Submission(it) };
        homework.submissions.into_iter().map(bot)
    }

    /// The folder or zip that it was named by, which the arena takes for a whole class's.
    pub fn folder(&self) -> Option<&Path> {
        let Kind::Submission(submission) = &self.kind else { return None };
        Some(&submission.path)
    }

    /// Finds out its move in every position. `progress` hears of each batch of answers.
    pub async fn answers(
        &self,
        questions: &Questions,
        progress: impl Fn(usize),
    ) -> Result<Answers, Remedy> {
        let build = async |main: Source, others, folder| match missing_main(&main, questions.game) {
            Some(remedy) => Err(remedy),
            None => Program::build(main, others, folder).await,
        };
        match &self.kind {
            &Kind::BuiltIn(strategy) => Ok(Answers {
                moves: built_in(strategy, questions.game)?,
                is_exact: true,
                notes: Vec::new(),
            }),
            Kind::Command(command) => {
                examine(&Program::from_command(command.clone()), questions, progress).await
            }
            Kind::File(path) => {
                examine(&build(Source::read(path)?, Vec::new(), None).await?, questions, progress)
                    .await
            }
            Kind::Submission(submission) => {
                let copy = submission.copy(questions.game)?;
                let program = build(copy.main, copy.others, Some(&copy.folder)).await?;
                examine(&program, questions, progress).await
            }
        }
    }

    /// Finds out its moves at Pig before it takes a seat.
    pub async fn prepare(&self, target: Target, patience: Duration) -> Result<Policy, Failure> {
        match self.answers(&Questions::new(BotGame::Pig(target), patience)?, |_| {}).await {
            Ok(answers) => Ok(Policy::answering(target, answers.moves)),
            Err(remedy) => Err(format!("{} cannot play. {remedy}", self.name).into()),
        }
    }

    /// A short name for it, such as `hold20` or `my_bot`.
    pub fn stem(&self) -> String {
        let file = match &self.kind {
            Kind::BuiltIn(strategy) => return strategy.to_string(),
            Kind::Command(command) => command.file(),
            Kind::File(path) | Kind::Submission(Submission { path, .. }) => path,
        };
        file.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }
}

fn built_in(strategy: Strategy, game: BotGame) -> Result<Vec<Answer>, Remedy> {
    match game {
        BotGame::Pig(target) => {
            let policy =
                Policy::built_in(strategy, target).map_err(|it| Remedy::new(it.to_string()))?;
            Ok(Policy::spots(target).map(|spot| policy.answer(spot)).collect())
        }
        BotGame::TwentyOne if strategy == Strategy::Perfect => Ok(HandPolicy::best_answers()),
        BotGame::TwentyOne => {
            Err(Remedy::new("It plays only Pig. At TwentyOne, the built-in bot is perfect."))
        }
    }
}

impl FromStr for Bot {
    type Err = &'static str;

    fn from_str(typed: &str) -> Result<Self, Self::Err> {
        let path = Path::new(typed.trim());
        // With a space in it, a file that is not there may be a command that ends in one.
        let is_a_file = path.is_file() || !typed.trim().contains([' ', '"', '\'']);
        let kind = match typed.parse() {
            Ok(strategy) => Kind::BuiltIn(strategy),
            Err(_) if Homework::is_at(path) => Kind::Submission(Submission::alone(path.to_owned())),
            Err(_) if is_a_file && Language::of(path).is_some() => Kind::File(path.to_owned()),
            Err(_) => Kind::Command(typed.parse()?),
        };
        Ok(Self { name: Text::lossy(typed), kind })
    }
}
