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
//!
//! Items that are hidden from these pages serve the `parlor` client alone, and may change.

mod folder;
mod game;
#[doc(hidden)]
pub mod hosting;
mod limits;
mod net;
mod room;
mod signal;
pub mod storage;
mod usage;

#[doc(hidden)]
pub use folder::DataFolder;
#[doc(hidden)]
pub use game::odds;
pub use game::rules::Rehearsal;
#[doc(hidden)]
pub use game::rules::verify;
pub use net::{Bind, Config, ListenError, Server, StartError, WebConfig, WebUrl, listen};
#[doc(hidden)]
pub use signal::{Stop, StopSignals};
#[doc(hidden)]
pub use storage::private_file::{open_private, write_private};
#[doc(hidden)]
pub use usage::{completions, parse_arguments};
