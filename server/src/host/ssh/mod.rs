//! Taking in those who come by ssh.
//!
//! All guests share one thread of their own, so that no table waits for their encryption or their
//! drawing. It sleeps while there are none.

mod access;

use std::net::SocketAddr;
use std::rc::Rc;
use std::time::Duration;
use std::{io, thread};

use access::{DerivedKeys, GuestAccess};
use parlor_protocol::SSH_PLACEHOLDER;
use parlor_ssh::SshServer;
use tokio::net::TcpStream;
use tokio::runtime::{Builder, Handle, LocalOptions};
use tokio::sync::oneshot;
use tokio::time::timeout;
use tokio_util::task::TaskTracker;

use crate::net::listener::Bind;
use crate::net::ssh::SshConnection;
use crate::server::Server;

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
    pub(super) fn start(server: Server, private_key: &[u8]) -> io::Result<Self> {
        let (keys, room_runtime) = (DerivedKeys::new(private_key), Handle::current());
        let ssh = SshServer::new(&keys.host_key_seed());
        let (fingerprint, (running, finished)) = (ssh.fingerprint(), oneshot::channel::<()>());
        thread::Builder::new().name("ssh".into()).spawn(move || {
            let _running = running;
            let executor =
                Builder::new_current_thread().enable_all().build_local(LocalOptions::default());
            executor.map(|it| it.block_on(accept(server, room_runtime, keys, Rc::new(ssh))))
        })?;
        Ok(Self { fingerprint, finished })
    }
}

async fn accept(server: Server, room_runtime: Handle, keys: DerivedKeys, ssh: Rc<SshServer>) {
    let connections = TaskTracker::new();
    while let Some(SshConnection { socket, address, permit, throttle }) = server.accept_ssh().await
    {
        let (Ok(socket), ssh) = (TcpStream::from_std(socket), Rc::clone(&ssh)) else { continue };
        let (server, runtime, keys) = (server.clone(), room_runtime.clone(), keys.clone());
        let room = GuestAccess { server, runtime, keys, address, _permit: permit.into() };
        connections.spawn_local(throttle.run(async move { ssh.serve(socket, room).await }));
    }
    connections.close();
    let _ = timeout(TIME_TO_STOP, connections.wait()).await;
}

/// What a classmate types. `likeliest` is this computer's address on a network, if it is on one.
pub(super) fn command_for(bound: SocketAddr, likeliest: Option<SocketAddr>) -> String {
    let address = likeliest.unwrap_or(Bind::from(bound).on_this_computer());
    format!("ssh -p {} {SSH_PLACEHOLDER}@{}", address.port(), address.ip())
}
