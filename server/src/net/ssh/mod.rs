//! Connections that speak ssh. The server only counts them and hands them over: `host::ssh`
//! speaks the protocol, and runs a client for each.

mod disconnect;
mod throttle;

use std::io;
use std::net::IpAddr;

use parlor_protocol::Refusal;
use throttle::{Throttle, Throttles};
use tokio::net::TcpStream;
use tokio::sync::{Mutex, mpsc};
use tokio::time::timeout_at;

use super::connection::Connection;
use super::limits::connections::{ConnectionLimit, ConnectionPermit};
use crate::room::Room;

/// What an ssh client sends first.
pub(crate) const GREETING: &[u8; 4] = b"SSH-";

/// A connection from which nothing has been read.
pub(crate) struct SshConnection {
    /// It belongs to no runtime, so any thread can serve it.
    pub(crate) socket: std::net::TcpStream,
    pub(crate) address: IpAddr,
    pub(crate) permit: ConnectionPermit,
    pub(crate) throttle: Throttle,
}

/// The queue of connections that have yet to be taken over. Their permits bound it.
pub(crate) struct Handover {
    is_on: bool,
    limit: ConnectionLimit,
    throttles: Throttles,
    sender: mpsc::UnboundedSender<SshConnection>,
    receiver: Mutex<mpsc::UnboundedReceiver<SshConnection>>,
}

#[derive(Debug, thiserror::Error)]
enum NoSession {
    #[error("This Parlor room takes no ssh. Join it in a browser, or with the parlor program.")]
    SwitchedOff,
    #[error(
        "This Parlor room has too many ssh sessions, in all or from your address. Close one, or use a browser."
    )]
    Full,
    #[error(transparent)]
    Refused(#[from] Refusal),
}

impl Handover {
    pub(crate) fn new(is_on: bool, limits_work: bool) -> Self {
        let (sender, receiver) = mpsc::unbounded_channel();
        let (limit, throttles) = (ConnectionLimit::for_ssh(), Throttles::new(limits_work));
        Self { is_on, limit, throttles, sender, receiver: Mutex::new(receiver) }
    }

    /// Queues a connection, or tells its client why not.
    pub(crate) async fn offer(
        &self,
        socket: TcpStream,
        connection: Connection,
        room: &Room,
    ) -> io::Result<()> {
        let address = connection.address;
        match self.admit(&connection, room) {
            Ok(permit) => {
                let (socket, throttle) = (socket.into_std()?, self.throttles.for_guest(address));
                let queued = self.sender.send(SshConnection { socket, address, permit, throttle });
                queued.map_err(io::Error::other)
            }
            Err(reason) => {
                timeout_at(connection.greet_by, disconnect::send(socket, &reason.to_string()))
                    .await?
            }
        }
    }

    pub(crate) async fn next(&self) -> Option<SshConnection> {
        self.receiver.lock().await.recv().await
    }

    fn admit(&self, connection: &Connection, room: &Room) -> Result<ConnectionPermit, NoSession> {
        self.is_on.then_some(()).ok_or(NoSession::SwitchedOff)?;
        room.check_address(connection.address)?;
        let permit = self.limit.acquire(connection.address);
        permit.filter(|it| it.admits() && connection.permit.admits()).ok_or(NoSession::Full)
    }
}
