//! Playing by ssh: the protocol, and a client for each guest.
//!
//! It is given a stream and a [`GuestRoom`], and can reach no file, program or socket.

#![cfg_attr(not(test), deny(clippy::disallowed_methods, clippy::disallowed_types))]

mod connection;
mod guest;
mod handler;
#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::time::Duration;

use parlor_core::link::Stream;
use parlor_protocol::GuestRoom;
use russh::keys::HashAlg;
use russh::keys::ssh_key::private::Ed25519Keypair;
use russh::server::Config;
use russh::{MethodKind, SshId};

#[cfg(any(fuzzing, test))]
pub use guest::fuzzing::read_guest_input;

/// What a guest may have sent that their client has not read.
const UNREAD_INPUT: u32 = 32 * 1024;
/// One is the game's. The rest leave room to say why others are refused.
const CHANNELS: usize = 8;

/// A host's key and settings, which all of its connections share.
pub struct SshServer(Arc<Config>);

impl SshServer {
    /// The seed is that of the Ed25519 key by which ssh clients know this host.
    pub fn new(seed: &[u8; 32]) -> Self {
        let mut config = Config::default();
        config.server_id = SshId::Standard("SSH-2.0-Parlor".into());
        config.keys = vec![Ed25519Keypair::from_seed(seed).into()];
        // `none` is refused so that ssh offers any key. With no key, it goes on to questions, and there are none.
        // A client that has neither sends a password.
        let methods =
            [MethodKind::PublicKey, MethodKind::KeyboardInteractive, MethodKind::Password];
        config.methods = methods[..].into();
        config.auth_rejection_time = Duration::ZERO;
        (config.window_size, config.max_channels) = (UNREAD_INPUT, CHANNELS);
        // The connection keeps its own times. russh's pings would begin before ssh can take them.
        config.inactivity_timeout = None;
        Self(Arc::new(config))
    }

    /// That of the host key, as ssh shows it to a newcomer.
    pub fn fingerprint(&self) -> String {
        self.0.keys[0].fingerprint(HashAlg::Sha256).to_string()
    }

    /// Serves one guest's connection, from the key exchange to its end.
    pub async fn serve(&self, stream: impl Stream + 'static, room: impl GuestRoom) {
        connection::serve(stream, room, Arc::clone(&self.0)).await;
    }
}
