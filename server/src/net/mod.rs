//! How clients reach a room: the port, TLS, and one task for each connection, terminal or browser.
//!
//! Nothing here touches a table or storage. A connection is greeted, and its session then passes
//! requests to the room and the room's messages back.

mod config;
mod connection;
mod connection_limit;
mod greeting;
mod heartbeat;
mod listener;
mod rate_limit;
mod server;
mod session;
mod socket;
mod ssh;
mod tls;
mod transport;
mod web;
mod work_limit;

pub use config::Config;
pub(crate) use connection_limit::ConnectionPermit;
pub use listener::{Bind, ListenError, listen};
pub use server::{Server, StartError};
pub(crate) use ssh::SshConnection;
pub use ssh::Throttle;
pub(crate) use tls::generate_key;
pub use web::{Qr, WebConfig, WebUrl};
