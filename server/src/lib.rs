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

mod allowance;
mod archive;
mod config;
mod connection;
mod door;
mod folder;
mod game;
#[doc(hidden)]
pub mod hosting;
mod identity;
mod limits;
mod listen;
mod lobby;
mod meter;
mod moderation;
mod room;
mod server;
mod signal;
mod socket;
mod solver;
pub mod storage;
mod table;
mod tournament;
mod usage;
mod web;

pub use config::Config;
#[doc(hidden)]
pub use folder::DataFolder;
#[doc(hidden)]
pub use game::odds;
pub use game::rules::Rehearsal;
#[doc(hidden)]
pub use game::rules::verify;
pub use listen::{Bind, ListenError, listen};
pub use server::{Server, StartError};
#[doc(hidden)]
pub use signal::{Stop, StopSignals};
#[doc(hidden)]
pub use storage::private_file::{open_private, write_private};
#[doc(hidden)]
pub use usage::{completions, parse_arguments};
pub use web::{WebConfig, WebUrl};
