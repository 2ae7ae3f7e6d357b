//! From the command line to an exit status.

mod args;
mod backup;
mod bots;
mod class_list;
mod classes;
mod odds;
mod output;
mod results;
mod stop;
mod verify;

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use args::{Command, NEEDS_A_CLASS, Options};
use bots::against;
use output::print_lines;
use parlor_core::{Failure, Model, NOTHING_FOUND, RoomCommand, Startup};
use parlor_server::host::{DataFolder, NonBlocking, completions};
use parlor_ui::plain;
use parlor_ui::tui::{self, Look};
use tracing_subscriber::prelude::*;

use crate::network::discovery;
use crate::runtime::{LocalRuntime, room_process};
use crate::terminal::console::{StdConsole, is_a_screen};
use crate::terminal::screen::StdTerminal;

/// Runs `parlor` with this process's arguments.
pub fn run() -> ExitCode {
    if let Some(status) = parlor_homework::run_as_a_helper().or_else(room_process::run_if_asked) {
        return status;
    }
    match start(&Options::from_command_line()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(reason) => {
            // After a closed window there is nowhere to say it.
            let _ = writeln!(io::stderr(), "{reason}");
            ExitCode::FAILURE
        }
    }
}

fn start(options: &Options) -> Result<(), Failure> {
    let log = start_logging(options)?;
    // Links and any embedded server get a thread of their own, so a paused terminal stalls neither.
    let executor =
        tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build()?;
    let data = || DataFolder::choose(options.data.clone());
    let done = executor.block_on(async {
        match options.command.clone() {
            Some(Command::Odds(odds)) => odds.print(),
            Some(Command::Verify { file }) => print_lines(verify::verify(&file)?),
            Some(Command::Completions { shell }) => print_lines([completions::<Options>(shell)]),
            Some(Command::Starter(starter)) => starter.print(),
            Some(Command::Arena(arena)) => arena.run(options.unconfined).await,
            Some(Command::Bot(bot)) => {
                bot.run(options.startup(false)?, options.for_the_runtime(false), options.unconfined)
                    .await
            }
            Some(Command::Results(results)) => {
                results.run(&data()?, options.hosting.class.as_ref()).await
            }
            Some(Command::ClassList { file }) => {
                class_list::run(
                    &file,
                    options.hosting.class.clone().ok_or(NEEDS_A_CLASS)?,
                    &data()?,
                )
                .await
            }
            Some(Command::DeleteClass(deletion)) => deletion.run(&data()?),
            Some(Command::Stop) => stop::run(&data()?, options.hosting.class.as_ref()).await,
            Some(Command::Backup { file }) => backup::back_up(&file, &data()?),
            Some(Command::Restore { file }) => backup::restore(&file, &data()?),
            Some(Command::Servers) => list_servers().await,
            Some(Command::InRoom(_) | Command::Host | Command::Submit(_)) | None => {
                play(options).await
            }
        }
    });
    // A name that is still being looked up is not worth waiting for.
    executor.shutdown_background();
    log.inspect(NonBlocking::drain);
    done
}

/// There are logs only if `RUST_LOG` asks for them, and they never draw over the full screen.
fn start_logging(options: &Options) -> Result<Option<NonBlocking>, Failure> {
    let Some(filter) = parlor_server::host::requested_logs() else { return Ok(None) };
    let output = if is_full_screen(options) && io::stderr().is_terminal() {
        NonBlocking::start(DataFolder::choose(options.data.clone())?.open_client_log()?)?
    } else {
        NonBlocking::start(io::stderr())?
    };
    let writer = output.clone();
    let lines =
        tracing_subscriber::fmt::layer().with_ansi(false).with_writer(move || writer.clone());
    tracing_subscriber::registry().with(filter).with(lines).init();
    Ok(Some(output))
}

fn is_full_screen(options: &Options) -> bool {
    let only_prints = match &options.command {
        Some(Command::InRoom(args)) => {
            RoomCommand::try_from(args.clone()).is_ok_and(|command| command.only_looks())
        }
        command => matches!(command, Some(Command::Submit(_))),
    };
    io::stdin().is_terminal() && is_a_screen() && !options.plain && !only_prints
}

async fn play(options: &Options) -> Result<(), Failure> {
    let startup = options.startup(!io::stdin().is_terminal())?;
    let mut startup = Startup { full_screen: is_full_screen(options), ..startup };
    let mut for_the_runtime = options.for_the_runtime(startup.piped);
    if let Some(bot) = &options.against {
        for_the_runtime.opponent =
            Some(against::prepare(bot, &mut startup, options.unconfined).await?);
    }
    if let Some(Command::Submit(submit)) = &options.command {
        startup.command = Some(submit.prepare(options.unconfined).await?);
    }
    let mut runtime = LocalRuntime::new(for_the_runtime)?;
    let played = show(options, &startup, &mut runtime).await;
    runtime.close().await;
    // A closed window fails whatever was being drawn, and is an ordinary way to stop.
    let window_has_closed = !startup.piped && !io::stdin().is_terminal();
    if window_has_closed { Ok(()) } else { played }
}

/// Runs a model in one of the two views, on this process's own terminal.
async fn show(
    options: &Options,
    startup: &Startup,
    runtime: &mut LocalRuntime,
) -> Result<(), Failure> {
    let model = Model::new(startup, rand::make_rng());
    if !startup.full_screen {
        let prints_data = startup.command.as_ref().is_some_and(RoomCommand::prints_data);
        return plain::run(model, runtime, StdConsole::new(prints_data), !options.no_bell).await;
    }
    let monochrome = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    let look = Look { ascii: options.ascii, monochrome };
    let ending = tui::run(model, runtime, StdTerminal::take()?, look, !options.no_bell).await;
    // The full screen has gone, and how it all ended should not go with it.
    print_lines(ending.last_lines)?;
    ending.result
}

async fn list_servers() -> Result<(), Failure> {
    match discovery::search(Vec::new()).await.as_slice() {
        [] => print_lines([NOTHING_FOUND]),
        rooms => print_lines(rooms),
    }
}
