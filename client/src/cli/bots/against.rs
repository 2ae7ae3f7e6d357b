//! `parlor pig --against BOT`: a game against a program, with no server to set up.

use parlor_core::{Destination, Failure, RoomCommand, Startup};
use parlor_homework::Bot;
use parlor_protocol::games::GameKind;
use parlor_protocol::games::pig::USUAL_TARGET;
use parlor_view::{Setting, TableOptions};

use super::options::{USUAL_PATIENCE, for_a_bot, runner_for};
use crate::runtime::{BotDriver, Signals};

/// The table that a command asks for, if it is one at which a bot could take the other seat.
pub(crate) fn table_for(command: Option<&RoomCommand>) -> Result<TableOptions, &'static str> {
    match command {
        Some(&RoomCommand::Go(Destination::Open(table))) if table.kind == GameKind::Pig => {
            let is_free = table.rival.is_none() && !table.winner_stays;
            is_free.then_some(table).ok_or("--against takes the other seat, so leave out --computer, --person and --winner-stays")
        }
        _ => Err("--against goes with pig, as in: parlor pig --against my_bot.py"),
    }
}

/// Asks the bot about every position, and has `startup` open a table for the two.
pub(crate) async fn prepare(
    bot: &Bot,
    startup: &mut Startup,
    unconfined: bool,
) -> Result<BotDriver, Failure> {
    let table = table_for(startup.command.as_ref())?;
    let target = table.target.unwrap_or(USUAL_TARGET);
    let table = for_a_bot(table, target).with(Setting::Hints(true));
    startup.command = Some(RoomCommand::Go(Destination::Open(table)));
    let runner = runner_for(std::slice::from_ref(bot), USUAL_PATIENCE, unconfined).await?;
    let asking = runner.prepare(bot, target);
    let policy = Signals::catch()?.race(asking, "Stopped before the bot was ready.").await?;
    Ok(BotDriver::new(bot.clone(), policy, runner, false).or_else_called_bot())
}
