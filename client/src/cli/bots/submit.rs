//! `parlor submit`: examines a Pig bot on this computer, so that only its answers go to the room.

use clap::Args;
use parlor_core::{Failure, Lookup, RoomCommand};
use parlor_homework::Bot;
use parlor_protocol::games::pig::USUAL_TARGET;

use super::options::{Patience, runner_for};
use crate::cli::output::print_lines;
use crate::runtime::Signals;

#[derive(Clone, Debug, Args)]
pub(crate) struct SubmitOptions {
    /// A source file, or a command such as 'python3 my_bot.py'
    bot: Bot,
    #[command(flatten)]
    patience: Patience,
}

impl SubmitOptions {
    /// Gives the command that enters it.
    pub(crate) async fn prepare(&self, unconfined: bool) -> Result<RoomCommand, Failure> {
        let runner =
            runner_for(std::slice::from_ref(&self.bot), self.patience.get(), unconfined).await?;
        let mut signals = Signals::catch()?;
        print_lines(["Asking your bot about every position. Only its answers will be sent."])?;
        let asking = runner.prepare_exactly(&self.bot, USUAL_TARGET);
        let policy = signals.race(asking, "Stopped before the bot was submitted.").await?;
        Ok(RoomCommand::Look(Lookup::Submit { answers: policy.bits().to_vec() }))
    }
}
