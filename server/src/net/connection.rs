use std::net::IpAddr;
use std::sync::Arc;

use tokio::time::Instant;

use super::limits::connections::ConnectionPermit;
use super::limits::work::WorkAccount;
use crate::room::Peer;

/// What is known of a connection before its client has said anything.
#[derive(Debug)]
pub(crate) struct Connection {
    pub(crate) address: IpAddr,
    /// No one can listen in: the stream is TLS, or never leaves this process.
    pub(crate) is_private: bool,
    pub(crate) permit: ConnectionPermit,
    pub(crate) work: Arc<WorkAccount>,
    /// When the client's time to say who it is runs out.
    pub(crate) greet_by: Instant,
}

impl Connection {
    /// The same connection, once it has turned out to be one that others could listen in on.
    pub(crate) fn unencrypted(self) -> Self {
        Self { is_private: false, ..self }
    }

    /// The connection as the room knows it.
    pub(crate) fn peer(&self) -> Peer {
        Peer {
            address: self.address,
            is_private: self.is_private,
            is_over_limit: !self.permit.admits(),
            connection_number: self.permit.number(),
        }
    }
}
