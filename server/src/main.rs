//! `parlor-server`: serves a room with no screen.

use std::error::Error;
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use clap::Parser;
use parlor_server::{Bind, Config, DataFolder, Rehearsal, Server, storage};
use tracing_subscriber::EnvFilter;
use tracing_subscriber::filter::LevelFilter;

/// Serves TwentyOne, Pig and Craps to a room. Classmates join with `parlor`.
#[derive(Parser)]
#[command(version)]
struct Options {
    /// Where to listen; port 0 takes a free one [default: every interface, port 21021]
    #[arg(long, value_name = "ADDRESS:PORT")]
    bind: Option<Bind>,
    /// The folder for all that is stored [default: the platform's usual one]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// Store nothing: names and games end with the server
    #[arg(long)]
    in_memory: bool,
    /// The time for each question, when two or more people share a table
    #[arg(long, value_name = "N", default_value_t = 60, value_parser = clap::value_parser!(u32).range(1..))]
    turn_seconds: u32,
    /// Messages a second from one connection; 0 lifts the limit
    #[arg(long, value_name = "N", default_value_t = Config::default().max_rate)]
    max_rate: u32,
    /// The room's door code
    #[arg(long, value_name = "TEXT", env = "PARLOR_PASSWORD", hide_env_values = true)]
    password: Option<String>,
    /// A rehearsal: each table takes its cards and dice from this list, such as 10,8,11
    #[arg(long, value_name = "LIST")]
    draws: Option<Rehearsal>,
}

// One thread serves thousands of tables, and saves the cost of waking others. The disk has its own.
#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    let options = Options::parse();
    tracing_subscriber::fmt()
        .with_env_filter(
            EnvFilter::builder().with_default_directive(LevelFilter::INFO.into()).from_env_lossy(),
        )
        .with_writer(io::stderr)
        .with_ansi(io::stderr().is_terminal())
        .with_target(false)
        // After a closed window there is nowhere to report that a log line failed.
        .log_internal_errors(false)
        .init();
    match serve(options).await {
        Ok(()) => ExitCode::SUCCESS,
        Err(reason) => {
            eprintln!("{reason}");
            ExitCode::FAILURE
        }
    }
}

async fn serve(options: Options) -> Result<(), Box<dyn Error>> {
    let stop = parlor_server::stop_signal()?;
    let listener = parlor_server::listen(options.bind.unwrap_or_default())?;
    let storage = if options.in_memory {
        storage::in_memory()?
    } else {
        storage::on_disk(&DataFolder::choose(options.data.clone())?.server())?
    };
    let server = Server::start(options.into(), storage).await?;
    let address = listener.local_addr()?;
    // The room stays open even if no one reads this, as when it is piped into `head`.
    let _ = writeln!(io::stdout(), "Listening on {address}\nTo join: parlor --server {address}");
    server.run(listener, stop).await;
    Ok(())
}

impl From<Options> for Config {
    fn from(options: Options) -> Self {
        let mut config = Self::default();
        config.turn_time = Some(Duration::from_secs(options.turn_seconds.into()));
        config.max_rate = options.max_rate;
        config.password = options.password.filter(|password| !password.is_empty()).map(Into::into);
        config.rehearsal = options.draws;
        config
    }
}
