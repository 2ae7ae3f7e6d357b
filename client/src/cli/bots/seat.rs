//! `parlor bot`: seats a bot on a server.

use std::io::{self, IsTerminal};

use clap::Args;
use parlor_core::{Destination, Failure, Model, RoomCommand, Runtime, Startup};
use parlor_homework::Bot;
use parlor_protocol::games::GameKind;
use parlor_view::TableOptions;

use super::options::{Conditions, for_a_bot, runner_for};
use crate::cli::output::print_lines;
use crate::runtime::{BotDriver, LocalRuntime, RuntimeOptions, marked};

#[derive(Clone, Debug, Args)]
pub(crate) struct BotOptions {
    /// hold10, hold20, perfect, a source file, or a command such as 'python3 my_bot.py'
    bot: Bot,
    #[command(flatten)]
    conditions: Conditions,
    /// Play at this table until it closes, in place of opening one after another
    #[arg(long, value_name = "CODE")]
    join: Option<String>,
    /// Sign up for the tournament, and play until it ends
    #[arg(long, conflicts_with = "join")]
    tournament: bool,
}

impl BotOptions {
    pub(crate) async fn run(
        self,
        startup: Startup,
        options: RuntimeOptions,
        unconfined: bool,
    ) -> Result<(), Failure> {
        let mut model = Model::new(&self.adapt(startup)?, rand::make_rng());
        let runner =
            runner_for(std::slice::from_ref(&self.bot), self.conditions.patience(), unconfined)
                .await?;
        let mut runtime = LocalRuntime::new(options)?;
        // A program that misbehaves is found out before anyone sits down with it.
        let policy = tokio::select! {
            policy = runner.prepare(&self.bot, self.conditions.target()) => policy?,
            _signal = runtime.next() => return Ok(()),
        };
        let mut driver = BotDriver::new(self.bot, policy, runner, io::stdout().is_terminal());
        let played = driver.play(&mut model, &mut runtime, print_lines).await;
        runtime.close().await;
        played
    }

    /// Makes what a person would start with into what this bot does.
    fn adapt(&self, startup: Startup) -> Result<Startup, Failure> {
        let names = match startup.names.as_slice() {
            [] => Vec::new(),
            [name] => vec![marked(name.as_str(), "")?],
            _ => return Err("A bot has one name. Give --name once.".into()),
        };
        let table = for_a_bot(TableOptions::new(GameKind::Pig), self.conditions.target());
        let open = Destination::Open(table);
        let (command, repeat) = match &self.join {
            _ if self.tournament => (RoomCommand::SignUp(true), None),
            Some(code) => (RoomCommand::Go(Destination::Join(code.parse()?)), None),
            None => (RoomCommand::Go(open), Some(open)),
        };
        Ok(Startup { names, command: Some(command), repeat, is_bot: true, piped: false, ..startup })
    }
}
