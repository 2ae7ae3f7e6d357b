//! What the commands for bots share: their options, and deciding whether a program may run.

use std::io::{self, IsTerminal, Write};
use std::time::Duration;

use clap::{Args, value_parser};
use parlor_core::Failure;
use parlor_homework::{Bot, Confinement, Runner, probe};
use parlor_protocol::Target;
use parlor_protocol::games::pig::USUAL_TARGET;
use parlor_view::{Rival, Setting, TableOptions, yes_or_no};

pub(super) const USUAL_PATIENCE: Duration = Duration::from_secs(10);

/// What bots are asked about, and how long they may take.
#[derive(Clone, Copy, Debug, Args)]
pub(super) struct Conditions {
    /// The score that wins at Pig, 1 to 200 [default: 100]
    #[arg(long, value_name = "N")]
    target: Option<Target>,
    #[command(flatten)]
    patience: Patience,
}

#[derive(Clone, Copy, Debug, Args)]
pub(super) struct Patience {
    /// Stop a program that is idle for this long, or takes 12 times as long in all
    #[arg(long, value_name = "SECONDS", default_value_t = USUAL_PATIENCE.as_secs() as u32, value_parser = value_parser!(u32).range(1..))]
    patience: u32,
}

impl Conditions {
    pub(super) fn target(self) -> Target {
        self.target.unwrap_or(USUAL_TARGET)
    }

    pub(super) fn has_a_target(self) -> bool {
        self.target.is_some()
    }

    pub(super) fn patience(self) -> Duration {
        self.patience.get()
    }
}

impl Patience {
    pub(super) fn get(self) -> Duration {
        Duration::from_secs(self.patience.into())
    }
}

/// A bot joins as a person does, so the table must not seat the computer.
pub(super) fn for_a_bot(table: TableOptions, target: Target) -> TableOptions {
    table.with(Setting::Target(target)).with(Setting::Rival(Rival::Person))
}

/// Where programs cannot be confined, a person's own still runs, and other people's only if they agree.
pub(super) async fn runner_for(
    bots: &[Bot],
    patience: Duration,
    unconfined: bool,
) -> Result<Runner, Failure> {
    let confinement = match unconfined || !bots.iter().any(Bot::is_a_program) {
        true => Confinement::Unconfined,
        false => match probe().await? {
            Ok(()) => Confinement::Confined,
            Err(why) if Bot::are_several(bots) => agree_to_run_unconfined(&why)?,
            Err(_) => Confinement::Unconfined,
        },
    };
    Ok(Runner::new(confinement, patience))
}

fn agree_to_run_unconfined(why: &str) -> Result<Confinement, Failure> {
    let risk = format!(
        "This computer cannot confine programs: {why}. They could read and change all your files, and each other's."
    );
    if !io::stdin().is_terminal() {
        return Err(format!("{risk} To run them anyway, add --unconfined.").into());
    }
    writeln!(io::stderr(), "{risk}")?;
    loop {
        write!(io::stderr(), "Run them anyway? (y/n)> ")?;
        let mut answer = String::new();
        let has_ended = io::stdin().read_line(&mut answer)? == 0;
        match yes_or_no(&answer).ok().or(has_ended.then_some(false)) {
            Some(true) => return Ok(Confinement::Unconfined),
            Some(false) => {
                return Err(
                    "Nothing was run. Mark them on Linux or macOS, or in a spare account.".into()
                );
            }
            None => writeln!(io::stderr(), "Answer y or n.")?,
        }
    }
}
