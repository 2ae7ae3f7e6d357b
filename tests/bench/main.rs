//! `parlor-bench`: what a move costs Parlor, beside a bare relay, Colyseus and boardgame.io.

mod contender;
mod figure;
mod floor;
mod load;
mod machine;
mod plan;
mod process;
mod report;
mod tables;
mod tls;
mod trials;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, ValueEnum};
use contender::{Contender, Launcher};
use parlor_server::host::StopSignals;
use plan::Plan;
use report::Report;
use tokio::task::LocalSet;
use trials::Trial;

type Failure = Box<dyn std::error::Error>;

/// Measures Parlor beside a bare relay, Colyseus and boardgame.io, and prints Markdown.
///
/// It needs Linux, two cores, Node.js 22.13 or later, and strace.
#[derive(Parser)]
#[command(name = "parlor-bench")]
struct Options {
    /// What to measure [default: all but churn, which takes 30 minutes]
    trials: Vec<Trial>,
    /// Exit with status 1 if a target is missed
    #[arg(long, conflicts_with_all = ["smoke", "only"])]
    check: bool,
    /// Only show that everything runs, at sizes too small to mean anything
    #[arg(long)]
    smoke: bool,
    /// Race only these
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    only: Vec<Contender>,
    /// Measure this `parlor-server`, and the `parlor` beside it [default: build the workspace's]
    #[arg(long, value_name = "FILE")]
    server: Option<PathBuf>,
    /// A folder on the disk to be measured [default: beside this program]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// Be the floor. The benchmark starts itself this way.
    #[arg(long, hide = true, exclusive = true)]
    floor: bool,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    let options = Options::parse();
    let outcome = match options.floor {
        true => floor::serve().await.map(|never| match never {}),
        false => LocalSet::new().run_until(measure_unless_stopped(options)).await,
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(reason) => {
            eprintln!("{reason}");
            ExitCode::FAILURE
        }
    }
}

/// Giving up drops the trial, which ends its server and removes what that stored.
async fn measure_unless_stopped(options: Options) -> Result<(), Failure> {
    let mut signals = StopSignals::catch()?;
    tokio::select! {
        biased;
        _ = signals.next() => Err("Stopped before the end.".into()),
        outcome = measure(options) => outcome,
    }
}

async fn measure(options: Options) -> Result<(), Failure> {
    if cfg!(debug_assertions) && !options.smoke {
        return Err(
            "A debug build's figures mean nothing. Add --profile dist, or use --smoke.".into()
        );
    }
    let mut plan = if options.smoke { Plan::smoke() } else { Plan::full() };
    plan.contenders = or_else(options.only, Contender::value_variants());
    let launcher = Launcher::new(options.server, options.data)?;
    let mut report = Report::new(&launcher.machine);
    for trial in or_else(options.trials, Trial::USUAL) {
        let run = trial.run(&launcher, &plan, &mut report).await;
        run.map_err(|cause| format!("The {trial} trial failed: {cause}"))?;
    }
    match report.finish() {
        missed @ 1.. if options.check => Err(format!("Targets missed: {missed}.").into()),
        _ => Ok(()),
    }
}

fn or_else<T: Clone>(chosen: Vec<T>, usual: &[T]) -> Vec<T> {
    if chosen.is_empty() { usual.to_vec() } else { chosen }
}
