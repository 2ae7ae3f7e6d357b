//! How clients reach a room: the port, TLS, and one task for each connection, terminal or browser.
//!
//! Nothing here touches a table or storage. A connection is greeted, and its session then passes
//! requests to the room and the room's messages back.

pub(crate) mod connection;
mod greeting;
mod heartbeat;
pub(crate) mod limits;
pub(crate) mod listener;
pub(crate) mod session;
pub(crate) mod socket;
pub(crate) mod ssh;
pub(crate) mod tls;
pub(crate) mod transport;
