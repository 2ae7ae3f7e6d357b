//! `parlor bot`: a bot at a table. It drives the same model as a person does, by typing at it.

use std::io::{self, IsTerminal};
use std::time::Duration;

use clap::Args;
use parlor_protocol::games::GameSettings;
use parlor_protocol::{Answer, Ask, Name, Question, Refusal, Stage, Table, Target};
use parlor_server::odds::{Policy, Spot};

use super::{Bot, Conditions, Kind};
use crate::Failure;
use crate::command::{Errand, NewTable, Privacy};
use crate::model::{Dialog, Input, Model, Plan};
use crate::options::Options;
use crate::program::print_lines;
use crate::world::World;

#[derive(Clone, Debug, Args)]
pub(crate) struct BotOptions {
    /// hold10, hold20, perfect, or a command such as 'python3 my_bot.py'
    bot: Bot,
    #[command(flatten)]
    conditions: Conditions,
    /// Play at this table until it closes, in place of opening one after another
    #[arg(long, value_name = "CODE")]
    join: Option<String>,
}

/// A bot that has come to a room.
struct Player {
    options: BotOptions,
    policy: Policy,
    names_tried: u32,
}

/// Time for a person to see each roll.
const PAUSE: Duration = Duration::from_millis(600);
/// A whole class may have called its bots the same.
const NAMES_TO_TRY: u32 = 64;

impl BotOptions {
    pub(crate) async fn run(self, mut options: Options) -> Result<(), Failure> {
        options.names = match options.names.as_slice() {
            [] => Vec::new(),
            [name] => vec![marked(name, "")?.to_string()],
            _ => return Err("A bot has one name. Give --name once.".into()),
        };
        let plan = Plan::for_a_bot(&options, self.errand())?;
        let mut world = World::new(options, false)?;
        // A program that misbehaves is found out before anyone sits down with it.
        let policy = tokio::select! {
            policy = self.consult(self.conditions.target) => policy?,
            _ = world.next() => return Ok(()),
        };
        let mut player = Player { options: self, policy, names_tried: 0 };
        let played = player.play(&mut Model::new(plan, rand::make_rng()), &mut world).await;
        world.close().await;
        played
    }

    fn errand(&self) -> Errand {
        let (target, privacy) = (Some(self.conditions.target), Privacy::default());
        let table = NewTable::Pig { target, computer: None, person: true, hints: false, privacy };
        self.join.clone().map_or(Errand::Open(table), |code| Errand::Join { code })
    }

    async fn consult(&self, target: Target) -> Result<Policy, Failure> {
        let questions = Conditions { target, ..self.conditions }.questions()?;
        let policy = self.bot.policy(&questions, |_| {}).await;
        policy.map_err(|why| format!("{} cannot play. {why}", self.bot.name).into())
    }
}

impl Player {
    async fn play(&mut self, model: &mut Model, world: &mut World) -> Result<(), Failure> {
        let mut outcome = Ok(());
        world.feed(model, world.beginning());
        loop {
            print_lines(model.transcript.drain(..).map(|line| line.text))?;
            if let Some(exit) = model.exit.take() {
                return outcome.and(exit.map_err(explain));
            }
            let input = match self.next_line(model).await {
                Ok(Some(line)) => Input::Typed(line),
                Ok(None) => match world.next().await {
                    // Otherwise a table would stay on the list with no one to play there.
                    Input::Interrupted if is_between_games(model) => {
                        Input::Typed("/quit".to_owned())
                    }
                    input => input,
                },
                Err(failure) => {
                    outcome = Err(failure);
                    Input::Typed("/quit".to_owned())
                }
            };
            world.feed(model, input);
        }
    }

    /// What the bot types now, if anything.
    async fn next_line(&mut self, model: &Model) -> Result<Option<String>, Failure> {
        match (&model.dialog, &model.table) {
            _ if !model.is_settled() || model.plan.quitting => Ok(None),
            (Some(dialog), _) => self.answer_dialog(dialog).map(Some),
            (None, Some(view)) => {
                self.prepare_for(&view.table).await?;
                let Some((_, ask)) = model.open_ask() else { return Ok(None) };
                Ok(Some(self.answer(&view.table, ask).await?.to_owned()))
            }
            (None, None) => Ok(None),
        }
    }

    fn answer_dialog(&mut self, dialog: &Dialog) -> Result<String, Failure> {
        match dialog {
            Dialog::Name { .. } if self.names_tried < NAMES_TO_TRY => {
                self.names_tried += 1;
                let number = if self.names_tried > 1 {
                    format!(" {}", self.names_tried)
                } else {
                    String::new()
                };
                let stem = match &self.options.bot.kind {
                    Kind::BuiltIn(strategy) => strategy.to_string(),
                    Kind::Program(program) => program.stem(),
                };
                Ok(marked(&stem, &number).map_err(|_| NEEDS_A_NAME)?.to_string())
            }
            Dialog::Name { .. } | Dialog::Pin(_) => Err(NEEDS_A_NAME.into()),
            Dialog::Resume(_) => Ok("resume".to_owned()),
            Dialog::Invitation(_) => Ok("no".to_owned()),
            Dialog::Password => Err("Give the room's password with --password.".into()),
            Dialog::Trust => Err("If the host started afresh, add --trust-new-server.".into()),
            other => Err(format!("A bot cannot answer this: {}", other.question()).into()),
        }
    }

    /// A table that the bot did not open may have another target than it was asked about.
    async fn prepare_for(&mut self, table: &Table) -> Result<(), Failure> {
        let GameSettings::Pig(settings) = table.settings.game else {
            return Err(format!(
                "Bots play only Pig. Table {} is for {}.",
                table.code,
                table.settings.game.name()
            )
            .into());
        };
        if settings.target != self.policy.target() {
            self.policy = self.options.consult(settings.target).await?;
        }
        Ok(())
    }

    async fn answer(&self, table: &Table, ask: Ask) -> Result<&'static str, Failure> {
        let faces_a_person = table.occupants.taken().any(|(_, it)| !it.player.name.is_bot());
        let Question::RollOrHold { mine, theirs, turn } = ask.question else {
            // Two bots that always played again would never stop.
            return Ok(if faces_a_person { "yes" } else { "no" });
        };
        if faces_a_person && io::stdout().is_terminal() {
            tokio::time::sleep(PAUSE).await;
        }
        let spot = Spot::new(mine, theirs, turn, self.policy.target())?;
        Ok(if self.policy.answer(spot) == Answer::Hold { "hold" } else { "roll" })
    }
}

const NEEDS_A_NAME: &str = "The bot's name cannot be used here. Give it another with --name.";

/// A name that says it is a bot's, shortened as needed.
fn marked(name: &str, number: &str) -> Result<Name, Failure> {
    let room = Name::MAX_CHARS - number.len() - Name::BOT_MARK.len();
    let stem: String = name.trim_end_matches(Name::BOT_MARK).chars().take(room).collect();
    Ok(format!("{}{number}{}", stem.parse::<Name>()?, Name::BOT_MARK).parse()?)
}

fn is_between_games(model: &Model) -> bool {
    let idle = model.table.as_ref().is_some_and(|view| view.table.stage != Stage::Playing);
    idle && !model.plan.quitting
}

/// The free name that the server offers has its number after the mark, so it is no use here.
fn explain(failure: Failure) -> Failure {
    match failure.downcast_ref() {
        Some(Refusal::NameTaken { .. } | Refusal::NameReserved { .. }) => NEEDS_A_NAME.into(),
        _ => failure,
    }
}
