//! The ssh server of `parlor host`. It gives each connection to a guest's client, and to nothing else.
//!
//! All guests share one thread of their own, so that no table and no screen of the host's waits
//! for their encryption or their drawing.

mod connection;
mod handler;
mod panics;
#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::time::Duration;
use std::{io, thread};

use parlor_server::hosting::SshListener;
use russh::keys::ssh_key::private::Ed25519Keypair;
use russh::keys::{HashAlg, PrivateKey};
use russh::server::Config;
use russh::{MethodKind, SshId};
use tokio::runtime::{Builder, LocalOptions};
use tokio::sync::oneshot;
use tokio::time::timeout;
use tokio_util::task::TaskTracker;

use crate::runtime::SshService;

/// A guest who is not reading is not worth waiting for.
const TIME_TO_STOP: Duration = Duration::from_secs(2);
/// What a guest may have sent that their client has not read.
const UNREAD_INPUT: u32 = 32 * 1024;
/// One is the game's. The rest leave room to say why others are refused.
const CHANNELS: usize = 8;

pub(crate) fn start(listener: SshListener) -> io::Result<SshService> {
    let key = PrivateKey::from(Ed25519Keypair::from_seed(&listener.host_key_seed()));
    let fingerprint = key.fingerprint(HashAlg::Sha256).to_string();
    let (running, finished) = oneshot::channel::<()>();
    panics::keep_off_the_screen();
    thread::Builder::new().name(panics::THREAD.into()).spawn(move || {
        let _running = running;
        let executor =
            Builder::new_current_thread().enable_all().build_local(LocalOptions::default());
        executor.map(|it| it.block_on(accept(listener, config(key))))
    })?;
    Ok(SshService { fingerprint, finished })
}

async fn accept(listener: SshListener, config: Arc<Config>) {
    let connections = TaskTracker::new();
    while let Some((socket, room, throttle)) = listener.accept().await {
        connections.spawn_local(throttle.run(connection::serve(socket, room, config.clone())));
    }
    connections.close();
    let _ = timeout(TIME_TO_STOP, connections.wait()).await;
}

fn config(key: PrivateKey) -> Arc<Config> {
    let mut config = Config::default();
    config.server_id = SshId::Standard("SSH-2.0-Parlor".into());
    config.keys = vec![key];
    // `none` is refused so that ssh offers any key. With no key, it goes on to questions, and there are none.
    config.methods = [MethodKind::PublicKey, MethodKind::KeyboardInteractive][..].into();
    config.auth_rejection_time = Duration::ZERO;
    (config.window_size, config.max_channels) = (UNREAD_INPUT, CHANNELS);
    // The connection keeps its own times. russh's pings would begin before ssh can take them.
    config.inactivity_timeout = None;
    Arc::new(config)
}
