//! `parlor-server`: serves a room with no screen.

use std::error::Error;
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::thread;

use anstream::AutoStream;
use clap::Parser;
use clap::builder::styling::{Ansi256Color, Style};
use parlor_rules::Rehearsal;
use parlor_server::Config;
use parlor_server::host::{DataFolder, HostOptions, LogFormat, StopSignals, executor};
use parlor_view::Qr;
use tracing::warn;

/// The Linux archives link musl, whose own allocator makes a move a seventh slower or more.
#[cfg(target_env = "musl")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Serves TwentyOne, Pig and Craps to a room. Classmates join with `parlor`, a browser or ssh.
#[derive(Parser)]
#[command(version, after_help = EXAMPLES)]
struct Options {
    /// The folder for all that is stored [default: the platform's usual one]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    #[command(flatten)]
    hosting: HostOptions,
    /// The room's password
    #[arg(long, value_name = "TEXT", env = "PARLOR_PASSWORD", hide_env_values = true)]
    password: Option<String>,
    /// A rehearsal: each table takes its cards and dice from this list, such as 10,8,11
    #[arg(long, value_name = "LIST")]
    draws: Option<Rehearsal>,
    /// How to write the log, which goes to standard error
    #[arg(long, value_name = "FORMAT", default_value = "text")]
    log_format: LogFormat,
    /// Print a script that completes these options in your shell, and exit
    #[arg(long, value_name = "SHELL")]
    completions: Option<clap_complete::Shell>,
}

const EXAMPLES: &str = "\
Examples:
  parlor-server --class \"Period 3\"      Serve a class to everyone on this network
  parlor-server --password swordfish    The same, with a password
  parlor-server --bind 127.0.0.1:21021  Serve this computer only
  parlor --server localhost --admin     Then, in another terminal here, use the host's controls";

fn main() -> ExitCode {
    let options: Options = parlor_server::host::parse_arguments(std::env::args_os());
    if let Some(shell) = options.completions {
        let written =
            writeln!(io::stdout(), "{}", parlor_server::host::completions::<Options>(shell));
        return written.map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS);
    }
    let format = options.log_format;
    let log = format.start().expect("a program that has just begun can start a thread");
    let served = executor().map_err(Into::into).and_then(|it| it.block_on(serve(options)));
    let served = served.inspect_err(|reason| format.report_failure(reason, &log));
    log.drain();
    served.map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

async fn serve(options: Options) -> Result<(), Box<dyn Error + Send + Sync>> {
    let mut signals = StopSignals::catch()?;
    let password = options.password.filter(|password| !password.trim().is_empty()).map(Into::into);
    let config = Config { password, rehearsal: options.draws, ..Config::default() };
    let (data, is_stored) = (DataFolder::choose(options.data)?, !options.hosting.in_memory);
    let mut room = options.hosting.open(&data, config).await?;
    if is_stored && let Err(cause) = room.register(&data) {
        warn!(%cause, "parlor stop will not find this room");
    }
    let mut banner = format!("{}\n", room.details.banner().join("\n"));
    if let Some(qr) =
        room.details.link.as_deref().and_then(Qr::of).filter(|_| io::stdout().is_terminal())
    {
        banner += &format!("{}\n", in_black_on_white(&qr));
    }
    banner.extend(room.losses.iter().map(|line| format!("{line}\n")));
    // The room runs even if no one reads this, as when it is piped into `head`.
    thread::spawn(move || AutoStream::always(io::stdout()).write_all(banner.as_bytes()));
    room.run(async { _ = signals.next().await }).await;
    Ok(())
}

/// A camera needs dark on light, whatever the terminal's own colours are.
fn in_black_on_white(qr: &Qr) -> String {
    let ink = Style::new()
        .fg_color(Some(Ansi256Color(16).into()))
        .bg_color(Some(Ansi256Color(231).into()));
    qr.rows().iter().map(|row| format!("{ink}{row}{ink:#}\n")).collect()
}
