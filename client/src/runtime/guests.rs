//! Taking in those who come to a hosted room by ssh.
//!
//! All guests share one thread of their own, so that no table and no screen of the host's waits
//! for their encryption or their drawing.

mod panics;

use std::rc::Rc;
use std::time::Duration;
use std::{io, thread};

use parlor_server::host::SshListener;
use parlor_ssh::SshServer;
use tokio::net::TcpStream;
use tokio::runtime::{Builder, LocalOptions};
use tokio::sync::oneshot;
use tokio::time::timeout;
use tokio_util::task::TaskTracker;

/// A guest who is not reading is not worth waiting for.
const TIME_TO_STOP: Duration = Duration::from_secs(2);

/// Runs a client for each guest, until the room stops.
pub(super) struct Guests {
    /// That of the host key, as ssh shows it to a newcomer.
    pub(super) fingerprint: String,
    /// It closes once every guest has their terminal back.
    pub(super) finished: oneshot::Receiver<()>,
}

impl Guests {
    pub(super) fn start(listener: SshListener) -> io::Result<Self> {
        let ssh = SshServer::new(&listener.host_key_seed());
        let (fingerprint, (running, finished)) = (ssh.fingerprint(), oneshot::channel::<()>());
        panics::keep_off_the_screen();
        thread::Builder::new().name(panics::THREAD.into()).spawn(move || {
            let _running = running;
            let executor =
                Builder::new_current_thread().enable_all().build_local(LocalOptions::default());
            executor.map(|it| it.block_on(accept(listener, Rc::new(ssh))))
        })?;
        Ok(Self { fingerprint, finished })
    }
}

async fn accept(listener: SshListener, ssh: Rc<SshServer>) {
    let connections = TaskTracker::new();
    while let Some((socket, room, throttle)) = listener.accept().await {
        let (Ok(socket), ssh) = (TcpStream::from_std(socket), Rc::clone(&ssh)) else { continue };
        connections.spawn_local(throttle.run(async move { ssh.serve(socket, room).await }));
    }
    connections.close();
    let _ = timeout(TIME_TO_STOP, connections.wait()).await;
}
