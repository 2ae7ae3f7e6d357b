//! All that a guest's client can reach of the room.

use std::net::IpAddr;
use std::sync::Arc;

use hmac::{Hmac, KeyInit, Mac};
use parlor_protocol::{GuestRoom, Name, Refusal, Token};
use sha2::Sha256;
use tokio::io::{DuplexStream, duplex};
use tokio::runtime::Handle;

use crate::net::limits::connections::ConnectionPermit;
use crate::server::Server;

const PIPE_BYTES: usize = 16 * 1024;

/// One guest's way to the room. Their session counts against the limits until the last clone is dropped.
#[derive(Clone)]
pub(super) struct GuestAccess {
    pub(super) server: Server,
    /// The room's own, on which a guest's link is served.
    pub(super) runtime: Handle,
    pub(super) keys: DerivedKeys,
    pub(super) address: IpAddr,
    pub(super) _permit: Arc<ConnectionPermit>,
}

/// Secrets that follow from the server's private key. So they last as it does, with no file of their own.
#[derive(Clone)]
pub(super) struct DerivedKeys(Hmac<Sha256>);

impl GuestRoom for GuestAccess {
    fn address(&self) -> IpAddr {
        self.address
    }

    fn connect(&self) -> DuplexStream {
        let ((ours, theirs), _on_the_rooms_thread) = (duplex(PIPE_BYTES), self.runtime.enter());
        self.server.serve_guest(theirs, self.address);
        ours
    }

    fn token_for(&self, public_key: &[u8], user: &str) -> Token {
        self.keys.token(public_key, user)
    }

    async fn name_of(&self, token: &Token) -> Result<Option<Name>, Refusal> {
        self.server.room().guest_accounts().name_of(token).await
    }

    async fn retire(&self, token: &Token) -> Result<(), Refusal> {
        self.server.room().guest_accounts().retire(token).await
    }

    async fn stopping(&self) {
        self.server.room().shutdown().interrupting(std::future::pending::<()>()).await;
    }
}

impl DerivedKeys {
    pub(super) fn new(private_key: &[u8]) -> Self {
        Self(Hmac::new_from_slice(private_key).expect("HMAC takes a key of any length"))
    }

    /// The seed of the Ed25519 key by which ssh clients know this host.
    pub(super) fn host_key_seed(&self) -> [u8; 32] {
        self.derive(&[b"ssh host key"])
    }

    fn token(&self, public_key: &[u8], user: &str) -> Token {
        Token(self.derive(&[b"ssh token", public_key, user.as_bytes()]))
    }

    /// Each part goes in with its length, so that no two lists give the same bytes.
    fn derive(&self, parts: &[&[u8]]) -> [u8; 32] {
        let mut mac = self.0.clone();
        for part in parts {
            mac.update(&(part.len() as u64).to_be_bytes());
            mac.update(part);
        }
        mac.finalize().into_bytes().into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Were this to change, ssh would warn of a changed host, and no key would be known any more.
    /// The figures were worked out with Python's hmac.
    #[test]
    fn what_follows_from_a_key_stays_the_same() {
        let keys = DerivedKeys::new(b"private");
        assert_eq!(
            hex::encode(keys.host_key_seed()),
            "e9392da630c8571a981511e746d81a0871cc9e6da2fdddb12a7006a20831cd3c"
        );
        assert_eq!(
            keys.token(b"public", "ann").to_hex(),
            "a4813478bcd560976fef3e55c6b608b64abe5a288784ca85265dbd1584b7913f"
        );
    }
}
