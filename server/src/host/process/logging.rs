use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::panic;

use anstream::AutoStream;
use tracing_subscriber::filter::{LevelFilter, Targets};
use tracing_subscriber::prelude::*;

use super::non_blocking::NonBlocking;

/// How a room writes its log.
#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum LogFormat {
    /// For people
    Text,
    /// One object a line, for log collectors
    Json,
}

/// What `RUST_LOG` asks for, such as `debug` or `info,parlor_server::room=trace`.
pub fn requested_logs() -> Option<Targets> {
    std::env::var("RUST_LOG").ok().filter(|it| !it.is_empty())?.parse().ok()
}

impl LogFormat {
    /// Sends the log to standard error, in as much detail as `RUST_LOG` asks for.
    pub fn start(self) -> io::Result<NonBlocking> {
        // This makes the classic Windows console act on escape codes, and not print them.
        let output = NonBlocking::start(AutoStream::always(io::stderr()))?;
        let filter = requested_logs().unwrap_or(Targets::new().with_default(LevelFilter::INFO));
        // It would announce each new database, with the path of its own source file.
        let filter = filter.with_target("rusqlite_migration", LevelFilter::WARN);
        // russh would log what a stranger sends, as it came.
        let filter = filter.with_target("russh", LevelFilter::OFF);
        let (writer, log) = (output.clone(), tracing_subscriber::registry().with(filter));
        let lines =
            tracing_subscriber::fmt::layer().with_writer(move || writer.clone()).with_target(false);
        match self {
            Self::Text => log.with(lines.with_ansi(io::stderr().is_terminal())).init(),
            Self::Json => log.with(lines.json().flatten_event(true).with_span_list(false)).init(),
        }
        // The usual hook would wait for standard error, and every table with it.
        let panics = output.clone();
        panic::set_hook(Box::new(move |panic| self.report_failure(panic, &panics)));
        Ok(output)
    }

    /// Says what has gone wrong, whatever `RUST_LOG` is, and without breaking the format.
    pub fn report_failure(self, reason: &dyn Display, output: &NonBlocking) {
        match self {
            Self::Json if tracing::enabled!(tracing::Level::ERROR) => tracing::error!("{reason}"),
            Self::Json | Self::Text => _ = output.clone().write(format!("{reason}\n").as_bytes()),
        }
    }
}
