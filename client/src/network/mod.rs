//! Finding a server on the network, and connecting to it.

pub(crate) mod dial;
pub(crate) mod discovery;
pub(crate) mod roaming;
mod tls;
