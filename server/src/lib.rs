//! The Parlor server: rules, tables, lobby, connections and storage.
//!
//! ```
//! use parlor_server::{Config, Server, storage};
//!
//! # #[tokio::main(flavor = "current_thread")]
//! # async fn main() -> Result<(), Box<dyn std::error::Error>> {
//! let listener = parlor_server::listen("127.0.0.1:0".parse()?)?;
//! let server = Server::start(Config::default(), storage::in_memory()?).await?;
//! let closing_time = async { /* wait for a signal, say */ };
//! server.run(listener, closing_time).await;
//! # Ok(())
//! # }
//! ```

// The layers, from the top. Each uses only those below it.
//
//   host     flags, the data folder, signals, the log, addresses and discovery
//   net      the listener, TLS, sessions, heartbeats, limits on connections, and the web
//   room     auth, the lobby, tables, tournaments, chat, history and the host's controls
//   storage  SQL, migrations, the writer, and the records that are stored
//   game     the odds and the rules
//   meter    the timing of the work that is done for each connection
//   limits   the bounds that all of them keep to

mod game;
mod host;
mod limits;
mod meter;
mod net;
mod room;
pub mod storage;

pub use game::odds;
pub use game::rules::Rehearsal;
pub use game::rules::verify;
pub use host::{DataFolder, NonBlocking, Stop, StopSignals, completions, parse_arguments};
pub use net::{Bind, Config, ListenError, Server, StartError, WebConfig, WebUrl, listen};
pub use storage::private_file::{open_private, write_private};

/// Opening a room to the network, which `parlor-server` and `parlor host` do in the same way.
pub mod hosting {
    pub use crate::host::{
        Class, GuestAccess, HostKey, HostOptions, HostPageFile, Hosted, LogFormat, SSH_PLACEHOLDER,
        SshListener, stored_results,
    };
    pub use crate::net::{Qr, Throttle};
    pub use crate::room::Results;
}
