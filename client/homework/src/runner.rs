//! Getting a bot's answers, and telling its author's faults from this computer's.

use std::time::{Duration, Instant};

use clap::ValueEnum;
use parlor_protocol::games::pig::Strategy;
use parlor_protocol::{Answer, Target};
use parlor_rules::odds::{HandPolicy, Policy};
use tokio::sync::OnceCell;

use crate::Failure;
use crate::bot::{Bot, Field, Work};
use crate::exam::{Answers, examine, missing_main};
use crate::program::{Language, Patience, Program, Source, Sources, TIME_TO_COMPILE, Toolchain};
use crate::questions::{BotGame, Game, Questions};
use crate::remedy::{Blame, Remedy};
use crate::sandbox::{Confinement, Sandbox, check_for_room};
use crate::submission::Origin;

/// A starter is tried at a game this short.
const TRIAL: BotGame = BotGame::Pig(Target::clamped(5));

/// On a computer that is slowed down this many times, running out of time says nothing about a bot.
const MOST_STRETCH: u32 = 50;
/// Long enough for the system to switch between programs many times.
const TIME_TO_MEASURE_LOAD: Duration = Duration::from_millis(300);

const VARIES: &str = "Its answers vary, by chance or by what it has read before, so it has no exact \
    rank. Make each answer depend only on the four numbers of its line.";

/// Runs bots on this computer, and remembers what it has learnt of each language's tools.
#[derive(Debug)]
pub struct Runner {
    confinement: Confinement,
    /// How long a program may be idle.
    patience: Duration,
    languages: Vec<Tools>,
}

#[derive(Debug, Default)]
struct Tools {
    toolchain: OnceCell<Result<Toolchain, Remedy>>,
    /// What came of compiling and running the starter.
    trial: OnceCell<Result<(), Remedy>>,
}

pub(crate) struct Attempt {
    pub(crate) origin: Origin,
    pub(crate) answers: Result<Answers, Remedy>,
}

impl Runner {
    pub fn new(confinement: Confinement, patience: Duration) -> Self {
        Self {
            confinement,
            patience,
            languages: Language::value_variants().iter().map(|_| Tools::default()).collect(),
        }
    }

    /// Finds out a bot's moves at Pig before it takes a seat.
    pub async fn prepare(&self, bot: &Bot, target: Target) -> Result<Policy, Failure> {
        Ok(Policy::answering(target, self.ask(bot, target).await?.moves))
    }

    /// The same, for a ladder, which takes no bot whose answers vary.
    pub async fn prepare_exactly(&self, bot: &Bot, target: Target) -> Result<Policy, Failure> {
        match self.ask(bot, target).await? {
            Answers { is_exact: true, moves, .. } => Ok(Policy::answering(target, moves)),
            _ => Err(format!("{} cannot be submitted. {VARIES}", bot.name).into()),
        }
    }

    async fn ask(&self, bot: &Bot, target: Target) -> Result<Answers, Failure> {
        let field = Field::gather(std::slice::from_ref(bot), true)?;
        let questions = Questions::new(BotGame::Pig(target))?;
        let attempt = self.attempt_alone(&field.entrants[0].work, &questions, |_| {}).await;
        Ok(attempt.answers.map_err(|remedy| format!("{} cannot play. {remedy}", bot.name))?)
    }

    /// With no other bot running. If it runs out of time on a busy computer, it is given longer.
    pub(crate) async fn attempt_alone(
        &self,
        work: &Work,
        questions: &Questions,
        progress: impl Fn(usize),
    ) -> Attempt {
        let mut stretch = 1;
        let mut attempt = self.attempt(work, questions, stretch, progress).await;
        while attempt.may_be_crowded_out() {
            match tokio::task::spawn_blocking(load).await.expect("measuring does not panic") {
                load if load < 2 * stretch => break,
                load @ ..MOST_STRETCH => stretch = load,
                _ => {
                    let words = "This computer is too busy to time a bot fairly. Close other programs, and run this again.";
                    return Attempt {
                        answers: Err(Remedy::new(words).blaming(Blame::Computer)),
                        ..attempt
                    };
                }
            }
            attempt = self.attempt(work, questions, stretch, |_| {}).await;
        }
        attempt
    }

    /// `progress` hears of each batch of answers.
    pub(crate) async fn attempt(
        &self,
        work: &Work,
        questions: &Questions,
        stretch: u32,
        progress: impl Fn(usize),
    ) -> Attempt {
        let (mut origin, patience) = (Origin::default(), Patience { idle: self.patience, stretch });
        let answers = self.answers(work, questions, patience, &mut origin, progress).await;
        // A full disk makes a compiler or a bot fail in any number of ways.
        let answers = answers.map_err(|remedy| check_for_room().err().unwrap_or(remedy));
        Attempt { origin, answers }
    }

    async fn answers(
        &self,
        work: &Work,
        questions: &Questions,
        patience: Patience,
        origin: &mut Origin,
        progress: impl Fn(usize),
    ) -> Result<Answers, Remedy> {
        let (sandbox, game) = (self.sandbox()?, questions.game);
        let sources = match work {
            &Work::BuiltIn(strategy) => {
                return Ok(Answers {
                    moves: built_in(strategy, game)?,
                    is_exact: true,
                    notes: Vec::new(),
                });
            }
            Work::Command(command) => {
                let program = Program::from_command(command, sandbox, patience).await?;
                return examine(&program, questions, progress).await;
            }
            Work::File(path) => {
                let main = Source::read(path)?;
                origin.describe(&main, &[], game.kind());
                Sources { main, others: Vec::new(), folder: ".".into() }
            }
            Work::Submission(submission) => {
                submission.copy(game.kind(), &sandbox.scratch().join("copy"), origin)?
            }
        };
        missing_main(&sources.main, game).map_or(Ok(()), Err)?;
        let language = sources.main.language;
        let tools = &self.languages[language as usize];
        let toolchain =
            tools.toolchain.get_or_init(|| Toolchain::find(language, self.confinement)).await;
        let toolchain = toolchain.as_ref().map_err(Remedy::clone)?;
        // The trial runs beside the bot, so that a student does not wait for two compilers in turn.
        let trial = tools.trial.get_or_init(|| self.try_the_starter(language, toolchain));
        let exam = examine_once_built(
            Program::build(sources, toolchain, sandbox, patience),
            questions,
            progress,
        );
        let (trial, answers) = tokio::join!(trial, exam);
        trial.clone().and(answers)
    }

    async fn try_the_starter(
        &self,
        language: Language,
        toolchain: &Toolchain,
    ) -> Result<(), Remedy> {
        let (sandbox, text) = (self.sandbox()?, language.starter(Game::Pig).to_owned());
        let folder = sandbox.scratch();
        let questions = Questions::new(TRIAL).expect("the target is low");
        let path = folder.join("starter").with_extension(language.extension());
        std::fs::write(&path, &text).map_err(Remedy::no_room)?;
        let sources = Sources {
            main: Source { path, language, text, is_utf16: false },
            others: Vec::new(),
            folder,
        };
        let patience = Patience { idle: TIME_TO_COMPILE, stretch: 1 };
        let building = Program::build(sources, toolchain, sandbox, patience);
        let Err(remedy) = examine_once_built(building, &questions, |_| {}).await else {
            return Ok(());
        };
        let said = remedy.cause.map(|it| format!(" with \"{it}\"")).unwrap_or_default();
        let or_else = if self.confinement == Confinement::Confined {
            " If it works outside Parlor, add --unconfined."
        } else {
            ""
        };
        Err(Remedy::new(format!(
            "{language} does not work on this computer: Parlor's own starter fails{said}. Nothing is marked. \
             Install or mend {}, and run this again.{or_else}",
            toolchain.name
        )).blaming(Blame::Computer))
    }

    fn sandbox(&self) -> Result<Sandbox, Remedy> {
        Sandbox::new(self.confinement).map_err(Remedy::no_room)
    }
}

impl Attempt {
    pub(crate) fn may_be_crowded_out(&self) -> bool {
        self.answers.as_ref().is_err_and(|it| it.blame == Blame::MaybeLoad)
    }
}

async fn examine_once_built(
    building: impl Future<Output = Result<Program, Remedy>>,
    questions: &Questions,
    progress: impl Fn(usize),
) -> Result<Answers, Remedy> {
    examine(&building.await?, questions, progress).await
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

/// How many times as long as usual work takes now. Any gap between two looks at the clock is another program's turn.
fn load() -> u32 {
    let (start, mut working) = (Instant::now(), Duration::from_micros(1));
    let mut last = start;
    while last - start < TIME_TO_MEASURE_LOAD {
        let gap = last.elapsed();
        working += if gap < Duration::from_micros(200) { gap } else { Duration::ZERO };
        last += gap;
    }
    (last - start).div_duration_f64(working).round() as u32
}
