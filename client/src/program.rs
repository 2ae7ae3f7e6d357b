//! From the command line to an exit status.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;
use std::sync::Mutex;

use parlor_server::{DataFolder, completions};
use tracing_subscriber::EnvFilter;

use crate::command::Command;
use crate::model::{Model, Plan};
use crate::options::Options;
use crate::tui::Look;
use crate::world::World;
use crate::{Failure, discovery, export, plain, tui};

/// Runs `parlor` with this process's arguments.
pub fn run() -> ExitCode {
    match start(Options::from_command_line()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(reason) => {
            // After a closed window there is nowhere to say it.
            let _ = writeln!(io::stderr(), "{reason}");
            ExitCode::FAILURE
        }
    }
}

fn start(options: Options) -> Result<(), Failure> {
    start_logging(&options)?;
    // Links and any embedded server get a thread of their own, so a paused terminal stalls neither.
    let runtime =
        tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build()?;
    let done = runtime.block_on(async {
        match options.command {
            Some(Command::Odds(odds)) => odds.print(),
            Some(Command::Verify { file }) => print_lines(export::verify(&file)?),
            Some(Command::Completions { shell }) => print_lines([completions::<Options>(shell)]),
            Some(Command::Arena(arena)) => arena.run().await,
            Some(Command::Bot(ref bot)) => bot.clone().run(options).await,
            Some(Command::Servers) => list_servers().await,
            _ => play(options).await,
        }
    });
    // A name that is still being looked up is not worth waiting for.
    runtime.shutdown_background();
    done
}

/// There are logs only if `RUST_LOG` asks for them, and they never draw over the full screen.
fn start_logging(options: &Options) -> Result<(), Failure> {
    if std::env::var_os(EnvFilter::DEFAULT_ENV).is_none() {
        return Ok(());
    }
    let logs = tracing_subscriber::fmt().with_env_filter(EnvFilter::from_default_env());
    let logs = logs.with_ansi(false).log_internal_errors(false);
    if is_full_screen(options) && io::stderr().is_terminal() {
        let path = DataFolder::choose(options.data.clone())?.client().join("parlor.log");
        parlor_server::open_private(&path)?;
        logs.with_writer(Mutex::new(std::fs::File::options().append(true).open(path)?)).init();
    } else {
        logs.with_writer(io::stderr).init();
    }
    Ok(())
}

fn is_full_screen(options: &Options) -> bool {
    let on_a_terminal = io::stdin().is_terminal() && io::stdout().is_terminal();
    let is_dumb = std::env::var_os("TERM").is_some_and(|kind| kind == "dumb");
    let only_prints =
        matches!(&options.command, Some(Command::Errand(errand)) if errand.only_looks());
    on_a_terminal && !options.plain && !is_dumb && !only_prints
}

async fn play(options: Options) -> Result<(), Failure> {
    let piped = !io::stdin().is_terminal();
    let monochrome = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    let look = is_full_screen(&options).then_some(Look { ascii: options.ascii, monochrome });
    let bell = !options.no_bell;
    let mut model = Model::new(Plan::new(&options, piped)?, rand::make_rng());
    let mut world = World::new(options, piped)?;
    let played = match look {
        Some(look) => tui::run(model, &mut world, look, bell).await,
        None => plain::run(&mut model, &mut world).await,
    };
    world.close().await;
    played
}

async fn list_servers() -> Result<(), Failure> {
    match discovery::search(Vec::new()).await.as_slice() {
        [] => print_lines([discovery::NOTHING_FOUND]),
        rooms => print_lines(rooms),
    }
}

/// Prints a command's result. A reader that has had enough, such as `head`, is no failure.
pub(crate) fn print_lines(lines: impl IntoIterator<Item = impl Display>) -> Result<(), Failure> {
    match lines.into_iter().try_for_each(|line| writeln!(io::stdout(), "{line}")) {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => Err(cause.into()),
        _ => Ok(()),
    }
}
