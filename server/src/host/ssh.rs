//! What `parlor host` needs in order to run clients for those who come by ssh.

use std::net::{IpAddr, SocketAddr, TcpStream};
use std::sync::Arc;

use hmac::{Hmac, KeyInit, Mac};
use parlor_protocol::{GuestRoom, Name, Refusal, SSH_PLACEHOLDER, Token};
use sha2::Sha256;
use tokio::io::{DuplexStream, duplex};
use tokio::runtime::Handle;

use crate::net::limits::connections::ConnectionPermit;
use crate::net::ssh::{SshConnection, Throttle};
use crate::server::Server;

const PIPE_BYTES: usize = 16 * 1024;

/// A room's ssh connections. It can be moved to another thread.
pub struct SshListener {
    server: Server,
    /// The room's own, on which a guest's link is served.
    runtime: Handle,
    keys: DerivedKeys,
}

/// One guest's way to the room. Their session counts against the limits until the last clone is dropped.
#[derive(Clone)]
pub struct GuestAccess {
    server: Server,
    runtime: Handle,
    keys: DerivedKeys,
    address: IpAddr,
    _permit: Arc<ConnectionPermit>,
}

/// Secrets that follow from the server's private key. So they last as it does, with no file of their own.
#[derive(Clone)]
struct DerivedKeys(Hmac<Sha256>);

impl SshListener {
    pub(super) fn new(server: Server, private_key: &[u8]) -> Self {
        let mac = Hmac::new_from_slice(private_key).expect("HMAC takes a key of any length");
        Self { server, runtime: Handle::current(), keys: DerivedKeys(mac) }
    }

    /// The seed of the Ed25519 key by which ssh clients know this host.
    pub fn host_key_seed(&self) -> [u8; 32] {
        self.keys.host_key_seed()
    }

    /// Gives nothing once the room is stopping.
    pub async fn accept(&self) -> Option<(TcpStream, GuestAccess, Throttle)> {
        let SshConnection { socket, address, permit, throttle } = self.server.accept_ssh().await?;
        let (server, runtime, keys) =
            (self.server.clone(), self.runtime.clone(), self.keys.clone());
        Some((
            socket,
            GuestAccess { server, runtime, keys, address, _permit: permit.into() },
            throttle,
        ))
    }
}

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
    fn host_key_seed(&self) -> [u8; 32] {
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

/// What a classmate types.
pub(super) fn command_for(address: SocketAddr) -> String {
    format!("ssh -p {} {SSH_PLACEHOLDER}@{}", address.port(), address.ip())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Were this to change, ssh would warn of a changed host, and no key would be known any more.
    /// The figures were worked out with Python's hmac.
    #[test]
    fn what_follows_from_a_key_stays_the_same() {
        let keys = DerivedKeys(Hmac::new_from_slice(b"private").unwrap());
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
