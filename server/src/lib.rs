//! The Parlor server: a room, its connections and its storage.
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

// Each module uses only those before it: config, storage, room, net, web, server, host.

mod config;
#[cfg(any(fuzzing, test))]
mod fuzzing;
pub mod host;
mod limits;
mod meter;
mod net;
mod room;
mod server;
pub mod storage;
mod web;

pub use config::Config;
pub use config::web::{WebConfig, WebUrl};
#[cfg(any(fuzzing, test))]
pub use fuzzing::read_class_list;
pub use net::listener::{Bind, ListenError, listen};
pub use room::{Report, Results, workbook};
pub use server::{Server, StartError};
pub use storage::private_file::{open_private, write_private};
