use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use parlor_core::link::LinkEvent;
use parlor_core::{
    Command, Dialog, Failure, Input, Line, LobbyChoice, Model, RefusedName, RoomCommand, Runtime,
    SignInAnswer,
};
use parlor_homework::{Bot, Runner};
use parlor_protocol::{
    Answer, Ask, Name, Question, Refusal, Stage, Table, Target, TournamentPhase,
};
use parlor_rules::odds::{Policy, Spot};

/// Plays for a bot in a room. It drives the same model as a person does, with the same commands.
#[derive(Clone, Debug)]
pub(crate) struct BotDriver {
    bot: Bot,
    policy: Policy,
    /// For when it has to be asked about another target.
    runner: Arc<Runner>,
    /// It waits before each move against a person.
    is_watched: bool,
    /// It goes by the first that the server allows.
    names: VecDeque<Name>,
    /// Something has happened since the bot last looked at the tournament.
    has_news: bool,
}

/// Time for a person to see each roll.
const PAUSE: Duration = Duration::from_millis(600);
/// A whole class may have called its bots the same.
const NAMES_TO_TRY: u32 = 64;
const NEEDS_A_NAME: &str = "The bot's name cannot be used here. Give it another with --name.";

impl BotDriver {
    pub(crate) fn new(bot: Bot, policy: Policy, runner: Runner, is_watched: bool) -> Self {
        let number = |number| if number == 1 { String::new() } else { format!(" {number}") };
        let names =
            (1..=NAMES_TO_TRY).map_while(|it| marked(&bot.stem(), &number(it)).ok()).collect();
        Self { bot, policy, runner: Arc::new(runner), is_watched, names, has_news: true }
    }

    /// For a bot that cannot be given `--name`. A file may be called anything, and a player may not.
    pub(crate) fn or_else_called_bot(mut self) -> Self {
        self.names.truncate(1);
        self.names.extend(marked("Bot", ""));
        self
    }

    /// Plays until the model ends, and gives `print` all that a person would be told.
    pub(crate) async fn play(
        &mut self,
        model: &mut Model,
        runtime: &mut impl Runtime,
        print: impl Fn(Vec<Line>) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let mut outcome = Ok(());
        runtime.feed(model, runtime.begin());
        loop {
            print(model.take_lines())?;
            if let Some(exit) = model.take_exit() {
                return outcome.and(exit.map_err(explain));
            }
            let input = match self.next_step(model).await {
                Ok(Some(input)) => input,
                Ok(None) => self.wait(model, runtime).await,
                Err(failure) => {
                    outcome = Err(failure);
                    Input::Command(Command::Quit)
                }
            };
            runtime.feed(model, input);
        }
    }

    async fn wait(&mut self, model: &Model, runtime: &mut impl Runtime) -> Input {
        let input = runtime.next().await;
        self.has_news |= !matches!(input, Input::Link(_, LinkEvent::Replied(..)));
        match input {
            // Otherwise a table would stay on the list with no one to play there.
            Input::Interrupted if is_between_games(model) => Input::Command(Command::Quit),
            input => input,
        }
    }

    /// What the bot does now, if anything.
    async fn next_step(&mut self, model: &Model) -> Result<Option<Input>, Failure> {
        match (model.dialog(), model.room().table()) {
            _ if !model.is_settled() || model.is_quitting() => Ok(None),
            (Some(Dialog::Menu), _) => self.wait_for_a_round(model).await,
            (Some(dialog), _) => Ok(Some(Input::Command(self.answer_dialog(&dialog)?))),
            (None, Some(session)) => {
                self.prepare_for(target_at(session.table())?).await?;
                let may_move = !model.party().bulletin().is_paused();
                let Some(ask) = model.open_ask().filter(|_| may_move) else { return Ok(None) };
                Ok(Some(Input::Command(self.answer(session.table(), ask).await?.into())))
            }
            (None, None) => Ok(None),
        }
    }

    async fn wait_for_a_round(&mut self, model: &Model) -> Result<Option<Input>, Failure> {
        if model.can_refresh() && std::mem::take(&mut self.has_news) {
            return Ok(Some(Input::Refresh));
        }
        let Some(report) = model.room().tournament() else { return Ok(None) };
        let is_in = report.entrants().any(|it| model.party().viewer().contains(&it.id));
        if report.info.phase == TournamentPhase::Finished {
            return Ok(Some(Input::Command(Command::Quit)));
        }
        let game = report.info.game;
        let prepared = match game.target() {
            Some(target) => self.prepare_for(target).await,
            None => Err(format!("Bots play only Pig, and this tournament is of {game}.").into()),
        };
        match prepared {
            // It fails once it is out, so that no one waits for it.
            Err(_) if is_in => Ok(Some(Input::Command(RoomCommand::SignUp(false).into()))),
            prepared => prepared.map(|()| None),
        }
    }

    fn answer_dialog(&mut self, dialog: &Dialog) -> Result<Command, Failure> {
        match dialog {
            Dialog::Name { .. } | Dialog::Taken { .. }
                if let Some(name) = self.names.pop_front() =>
            {
                Ok(SignInAnswer::Name(name).into())
            }
            Dialog::Name { .. } | Dialog::Taken { .. } | Dialog::Pin(_) => Err(NEEDS_A_NAME.into()),
            Dialog::Resume(_) => Ok(LobbyChoice::Resume.into()),
            Dialog::Invitation(it) => Ok(LobbyChoice::DeclineInvitation(it.code).into()),
            // All that a bot does which costs anything is to withdraw.
            Dialog::Warning(_) => Ok(Command::Confirm(true)),
            Dialog::Password => Err("Give the room's password with --password.".into()),
            Dialog::Trust => Err("If the host started afresh, add --trust-new-server.".into()),
            other => Err(format!("A bot cannot answer this: {}", other.question()).into()),
        }
    }

    /// A table that the bot did not open may have another target than it was asked about.
    async fn prepare_for(&mut self, target: Target) -> Result<(), Failure> {
        if target != self.policy.target() {
            self.policy = self.runner.prepare(&self.bot, target).await?;
        }
        Ok(())
    }

    async fn answer(&self, table: &Table, ask: Ask) -> Result<Answer, Failure> {
        let faces_a_person = table.occupants.taken().any(|(_, it)| !it.player.name.is_bot());
        let Question::RollOrHold { mine, theirs, turn } = ask.question else {
            // Two bots that always played again would never stop.
            return Ok(if faces_a_person { Answer::Yes } else { Answer::No });
        };
        if faces_a_person && self.is_watched {
            tokio::time::sleep(PAUSE).await;
        }
        Ok(self.policy.answer(Spot::new(mine, theirs, turn, self.policy.target())?))
    }
}

/// A name that says it is a bot's, shortened as needed.
pub(crate) fn marked(name: &str, number: &str) -> Result<Name, Failure> {
    let length = Name::MAX_CHARS - number.len() - Name::BOT_MARK.len();
    let stem: String = name.trim_end_matches(Name::BOT_MARK).chars().take(length).collect();
    Ok(format!("{}{number}{}", stem.parse::<Name>()?, Name::BOT_MARK).parse()?)
}

fn target_at(table: &Table) -> Result<Target, Failure> {
    let (code, game) = (table.code, table.settings.game);
    let not_pig = || format!("Bots play only Pig, and table {code} is for {}.", game.name());
    Ok(game.target().ok_or_else(not_pig)?)
}

fn is_between_games(model: &Model) -> bool {
    let idle = model.room().table().is_some_and(|it| it.table().stage != Stage::Playing);
    idle && !model.is_quitting()
}

/// The free name that the server offers has its number after the mark, so it is no use here.
fn explain(failure: Failure) -> Failure {
    match failure.downcast_ref() {
        Some(RefusedName(Refusal::NameTaken { .. } | Refusal::NameReserved { .. })) => {
            NEEDS_A_NAME.into()
        }
        _ => failure,
    }
}
