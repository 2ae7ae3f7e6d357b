//! The Parlor client: a link to a server, one model, and the views that present it.
//!
//! To write a program that plays, start with [`link`].

mod command;
mod discovery;
#[cfg(fuzzing)]
pub mod fuzzing;
pub mod link;
mod model;
mod options;
mod plain;
mod world;

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use command::Command;
use model::{Model, Plan};
use options::Options;
use tracing_subscriber::EnvFilter;
use world::World;

/// What went wrong and what to try, in one line for the person.
type Failure = Box<dyn std::error::Error + Send + Sync>;

/// Runs `parlor` with this process's arguments.
pub fn run() -> ExitCode {
    match start(Options::from_command_line()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(reason) => {
            eprintln!("{reason}");
            ExitCode::FAILURE
        }
    }
}

fn start(options: Options) -> Result<(), Failure> {
    if std::env::var_os(EnvFilter::DEFAULT_ENV).is_some() {
        let logs = tracing_subscriber::fmt().with_env_filter(EnvFilter::from_default_env());
        logs.with_writer(io::stderr).with_ansi(io::stderr().is_terminal()).init();
    }
    // Links and any embedded server get a thread of their own, so a paused terminal stalls neither.
    let runtime =
        tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build()?;
    let played = runtime.block_on(carry_out(options));
    // A name that is still being looked up is not worth waiting for.
    runtime.shutdown_background();
    played
}

async fn carry_out(options: Options) -> Result<(), Failure> {
    match options.command {
        Some(Command::Servers) => list_servers().await,
        _ => play(options).await,
    }
}

async fn list_servers() -> Result<(), Failure> {
    let rooms = discovery::search(Vec::new()).await;
    let lines: Vec<String> = rooms.iter().map(ToString::to_string).collect();
    print(&if rooms.is_empty() { discovery::NOTHING_FOUND.to_owned() } else { lines.join("\n") })
}

/// Prints a command's result. A reader that has had enough, such as `head`, is no failure.
fn print(text: &str) -> Result<(), Failure> {
    match writeln!(io::stdout(), "{text}") {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => Err(cause.into()),
        _ => Ok(()),
    }
}

async fn play(options: Options) -> Result<(), Failure> {
    let piped = !io::stdin().is_terminal();
    let mut model = Model::new(Plan::new(&options, piped)?, rand::make_rng());
    let mut world = World::new(options, piped)?;
    let played = plain::run(&mut model, &mut world).await;
    world.close().await;
    played
}
