use std::io;

use parlor_protocol::wire::WireError;
use parlor_protocol::{Goodbye, Mismatch, Refusal};

use super::address::Address;

/// Why a link could not be made or kept, with what to try.
#[derive(Debug, thiserror::Error)]
pub enum LinkError {
    #[error("Cannot find a computer called {}. Check the spelling, or use the numbers on the host's screen.", .0.host())]
    UnknownHost(Address),
    #[error(
        "The connection to {0} was refused. Check that the server is running, and that this is its port."
    )]
    NotListening(Address),
    #[error(
        "No answer from {0}: the connection timed out. The host's firewall, a VPN, or Wi-Fi that \
         isolates its clients may be in the way. Let Parlor through, turn the VPN off, or share a phone's hotspot."
    )]
    TimedOut(Address),
    #[error("Cannot reach {0} ({1}). Check that you are on the host's network, with any VPN off.")]
    Unreachable(Address, io::Error),
    #[error("What answers at {0} is not a Parlor server. Check the address and the port.")]
    NotParlor(Address),
    #[error(
        "A different server now answers at {0}. It has been told nothing; start again to join it."
    )]
    Stranger(Address),
    #[error(transparent)]
    Mismatch(#[from] Mismatch),
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error(transparent)]
    Goodbye(#[from] Goodbye),
    #[error("The server has stopped answering.")]
    Silent,
    #[error("The connection dropped.")]
    Lost(#[from] WireError),
}

impl LinkError {
    /// Whether trying again could not help, or would be fighting over a seat.
    pub(super) fn is_final(&self) -> bool {
        match self {
            Self::Refused(Refusal::ServerFull | Refusal::NotSaved)
            | Self::Goodbye(Goodbye::Stopping) => false,
            Self::Mismatch(_) | Self::Refused(_) | Self::Goodbye(_) => true,
            _ => false,
        }
    }
}
