//! Each trial prints its figures, and holds some of them to targets.

mod build;
mod churn;
mod crowd;
mod floods;
mod greedy;
mod ladder;
mod page;
mod pins;
mod race;
mod scaling;
mod slow_disk;
mod solver;
mod ssh;
mod waits;

use std::fmt;

use clap::ValueEnum;
use tokio::time::sleep;

use crate::Failure;
use crate::contender::Launcher;
use crate::load::{Load, Sample};
use crate::plan::Plan;
use crate::process::Process;
use crate::report::Report;

#[derive(Clone, Copy, Debug, ValueEnum)]
pub(crate) enum Trial {
    /// Every contender flat out, at 50 and at 1,000 tables
    Race,
    /// 10,000 players, with a move a second at each table
    Crowd,
    /// Ten times the tables, watchers, lobby visitors and history
    Scaling,
    /// A disk that takes 20 ms to sync
    SlowDisk,
    /// The time and memory that solving Pig takes
    Solver,
    /// The memory that a class takes in setting its PINs
    Pins,
    /// One client that asks as fast as it can, in six ways
    Floods,
    /// 30 and 300 players on the full screen, by ssh
    Ssh,
    /// 30 and 256 players at Greedy Pig
    Greedy,
    /// A new bot on a ladder of 120
    Ladder,
    /// What a first visit downloads
    Page,
    /// Each thing that someone waits for, in a new class and in a school after a year
    Waits,
    /// A newcomer's first `cargo run`
    Build,
    /// 30 minutes of people coming and going
    Churn,
}

impl Trial {
    pub(crate) const USUAL: &[Self] = &[
        Self::Race,
        Self::Crowd,
        Self::Scaling,
        Self::SlowDisk,
        Self::Solver,
        Self::Pins,
        Self::Floods,
        Self::Ssh,
        Self::Greedy,
        Self::Ladder,
        Self::Page,
        Self::Waits,
        Self::Build,
    ];

    pub(crate) async fn run(
        self,
        launcher: &Launcher,
        plan: &Plan,
        report: &mut Report,
    ) -> Result<(), Failure> {
        match self {
            Self::Race => race::run(launcher, plan, report).await,
            Self::Crowd => crowd::run(launcher, plan, report).await,
            Self::Scaling => scaling::run(launcher, plan, report).await,
            Self::SlowDisk => slow_disk::run(launcher, plan, report).await,
            Self::Solver => {
                solver::run(plan, report);
                Ok(())
            }
            Self::Pins => pins::run(launcher, plan, report).await,
            Self::Floods => floods::run(launcher, plan, report).await,
            Self::Ssh => ssh::run(launcher, plan, report).await,
            Self::Greedy => greedy::run(launcher, plan, report).await,
            Self::Ladder => ladder::run(launcher, plan, report).await,
            Self::Page => page::run(launcher, report).await,
            Self::Waits => waits::run(launcher, plan, report).await,
            Self::Build => build::run(launcher, plan, report),
            Self::Churn => churn::run(launcher, plan, report).await,
        }
    }
}

/// Lets a load settle, takes a sample for each round, and stops it.
async fn observe(load: Load, server: &Process, plan: &Plan) -> Result<Vec<Sample>, Failure> {
    sleep(plan.warm_up).await;
    let mut samples = Vec::new();
    for _ in 0..plan.rounds {
        samples.push(load.sample(server, plan.window).await?);
    }
    load.finish().await?;
    Ok(samples)
}

/// As it is typed.
impl fmt::Display for Trial {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.to_possible_value().ok_or(fmt::Error)?.get_name())
    }
}
