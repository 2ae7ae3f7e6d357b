use std::io::{self, IsTerminal};

use tracing_subscriber::EnvFilter;
use tracing_subscriber::filter::LevelFilter;

/// How `parlor-server` writes its log.
#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum LogFormat {
    /// For people
    Text,
    /// One object a line, for log collectors
    Json,
}

impl LogFormat {
    /// Sends the log to standard error, in as much detail as `RUST_LOG` asks for.
    pub fn start(self) {
        let filter = EnvFilter::builder().with_default_directive(LevelFilter::INFO.into());
        // It would announce each new database, with the path of its own source file.
        let quieter = "rusqlite_migration=warn".parse().expect("the directive is well formed");
        let log = tracing_subscriber::fmt()
            .with_env_filter(filter.from_env_lossy().add_directive(quieter))
            .with_writer(io::stderr)
            .with_target(false)
            // After a closed window there is nowhere to report that a log line failed.
            .log_internal_errors(false);
        match self {
            Self::Text => log.with_ansi(io::stderr().is_terminal()).init(),
            Self::Json => log.json().flatten_event(true).with_span_list(false).init(),
        }
    }

    /// Says why the server cannot run, without breaking the format.
    pub fn report_failure(self, reason: &dyn std::error::Error) {
        match self {
            Self::Json if tracing::enabled!(tracing::Level::ERROR) => tracing::error!("{reason}"),
            Self::Json | Self::Text => eprintln!("{reason}"),
        }
    }
}
