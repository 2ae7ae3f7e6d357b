use std::io::{self, IsTerminal};
use std::time::Duration;

use parlor_protocol::games::GameSettings;
use parlor_protocol::{
    Answer, Ask, Name, Question, Refusal, Stage, Table, Target, TournamentPhase,
};
use parlor_server::odds::{Policy, Spot};

use super::{BotOptions, Kind};
use crate::Failure;
use crate::link::LinkEvent;
use crate::model::{Dialog, Input, Model};
use crate::program::print_lines;
use crate::world::World;

/// A bot in a room. It drives the same model as a person does, by typing at it.
pub(super) struct Player {
    options: BotOptions,
    policy: Policy,
    names_tried: u32,
    /// Something has happened since the bot last looked at the tournament.
    has_news: bool,
}

/// Time for a person to see each roll.
const PAUSE: Duration = Duration::from_millis(600);
/// A whole class may have called its bots the same.
const NAMES_TO_TRY: u32 = 64;
const NEEDS_A_NAME: &str = "The bot's name cannot be used here. Give it another with --name.";

impl Player {
    pub(super) fn new(options: BotOptions, policy: Policy) -> Self {
        Self { options, policy, names_tried: 0, has_news: true }
    }

    pub(super) async fn play(
        &mut self,
        model: &mut Model,
        world: &mut World,
    ) -> Result<(), Failure> {
        let mut outcome = Ok(());
        world.feed(model, world.beginning());
        loop {
            print_lines(model.transcript.drain(..).map(|line| line.text))?;
            if let Some(exit) = model.exit.take() {
                return outcome.and(exit.map_err(explain));
            }
            let input = match self.next_step(model).await {
                Ok(Some(input)) => input,
                Ok(None) => self.listen(model, world).await,
                Err(failure) => {
                    outcome = Err(failure);
                    typed("/quit")
                }
            };
            world.feed(model, input);
        }
    }

    async fn listen(&mut self, model: &Model, world: &mut World) -> Input {
        let input = world.next().await;
        self.has_news |= !matches!(input, Input::Link(_, LinkEvent::Replied(..)));
        match input {
            // Otherwise a table would stay on the list with no one to play there.
            Input::Interrupted if is_between_games(model) => typed("/quit"),
            input => input,
        }
    }

    /// What the bot does now, if anything.
    async fn next_step(&mut self, model: &Model) -> Result<Option<Input>, Failure> {
        match (&model.dialog, &model.table) {
            _ if !model.is_settled() || model.plan.quitting => Ok(None),
            (Some(Dialog::Menu), _) => self.wait_for_a_round(model).await,
            (Some(dialog), _) => Ok(Some(Input::Typed(self.answer_dialog(dialog)?))),
            (None, Some(view)) => {
                self.prepare_for(target_at(&view.table)?).await?;
                let Some((_, ask)) = model.open_ask() else { return Ok(None) };
                Ok(Some(typed(self.answer(&view.table, ask).await?)))
            }
            (None, None) => Ok(None),
        }
    }

    async fn wait_for_a_round(&mut self, model: &Model) -> Result<Option<Input>, Failure> {
        if model.can_browse() && std::mem::take(&mut self.has_news) {
            return Ok(Some(Input::Browse));
        }
        match &model.tournament {
            Some(it) if it.phase == TournamentPhase::Finished => Ok(Some(typed("/quit"))),
            Some(it) => self.prepare_for(it.target).await.map(|()| None),
            None => Ok(None),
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
    async fn prepare_for(&mut self, target: Target) -> Result<(), Failure> {
        if target != self.policy.target() {
            self.policy = self.options.consult(target).await?;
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

/// A name that says it is a bot's, shortened as needed.
pub(super) fn marked(name: &str, number: &str) -> Result<Name, Failure> {
    let room = Name::MAX_CHARS - number.len() - Name::BOT_MARK.len();
    let stem: String = name.trim_end_matches(Name::BOT_MARK).chars().take(room).collect();
    Ok(format!("{}{number}{}", stem.parse::<Name>()?, Name::BOT_MARK).parse()?)
}

fn target_at(table: &Table) -> Result<Target, Failure> {
    match table.settings.game {
        GameSettings::Pig(settings) => Ok(settings.target),
        game => {
            Err(format!("Bots play only Pig, and table {} is for {}.", table.code, game.name())
                .into())
        }
    }
}

fn typed(line: &str) -> Input {
    Input::Typed(line.to_owned())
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
