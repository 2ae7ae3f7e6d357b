use std::net::IpAddr;

/// All that the room needs to know of a connection in order to admit it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Peer {
    pub(crate) address: IpAddr,
    /// No one can listen in, so the host's key may be used.
    pub(crate) is_private: bool,
    /// The server has too many connections, so only the host is admitted on this one.
    pub(crate) is_over_limit: bool,
    /// Later connections have higher numbers.
    pub(crate) connection_number: u64,
}
