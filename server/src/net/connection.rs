use std::net::IpAddr;
use std::sync::Arc;

use tokio::time::Instant;

use super::connection_limit::ConnectionPermit;
use super::work_limit::WorkAccount;
use crate::room::Peer;

/// What is known of a connection before its client has said anything.
#[derive(Debug)]
pub(super) struct Connection {
    pub(super) address: IpAddr,
    /// No one can listen in: the stream is TLS, or never leaves this process.
    pub(super) is_private: bool,
    pub(super) permit: ConnectionPermit,
    pub(super) work: Arc<WorkAccount>,
    /// When the client's time to say who it is runs out.
    pub(super) greet_by: Instant,
}

impl Connection {
    /// The same connection, once it has turned out to be one that others could listen in on.
    pub(super) fn unencrypted(self) -> Self {
        Self { is_private: false, ..self }
    }

    /// The connection as the room knows it.
    pub(super) fn peer(&self) -> Peer {
        Peer {
            address: self.address,
            is_private: self.is_private,
            is_over_limit: !self.permit.admits(),
            connection_number: self.permit.number(),
        }
    }
}
