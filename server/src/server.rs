use std::io;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use parlor_protocol::{ALPN, Channel, Fingerprint};
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::{TcpListener, TcpStream};
use tokio::time::{Instant, sleep, timeout, timeout_at};
use tracing::{Instrument, debug, field, info, info_span, warn};

use crate::Config;
use crate::connection::{self, Peer};
use crate::identity::Identity;
use crate::limits::TIME_TO_GREET;
use crate::room::Room;
use crate::socket::Socket;
use crate::storage::{Storage, StorageError, Store};
use crate::web::Site;

/// A running room. Clones are handles to the same one.
#[derive(Clone)]
pub struct Server {
    room: Arc<Room>,
    identity: Arc<Identity>,
    site: Option<Arc<Site>>,
}

/// Why a server cannot start.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StartError {
    #[error(
        "The stored games cannot be opened ({0}). Check the disk, or restore a backup of the data folder."
    )]
    Storage(#[from] StorageError),
    #[error("The server's key is damaged ({0}). Restore a backup of the data folder.")]
    Key(Box<dyn std::error::Error + Send + Sync>),
}

/// With no file descriptor free, accepting fails until some connection ends.
const PAUSE_AFTER_FAILED_ACCEPT: Duration = Duration::from_millis(100);
/// All that anyone has seen is saved already, so a task that is stuck is not worth waiting for.
const TIME_TO_STOP: Duration = Duration::from_secs(2);
/// The first byte of a TLS handshake. A plain frame starts with a zero, and HTTP with a capital.
const TLS_HANDSHAKE: u8 = 0x16;

impl Server {
    /// Brings back every table that `storage` holds open. No one can connect yet.
    pub async fn start(config: Config, storage: Arc<dyn Storage>) -> Result<Self, StartError> {
        let store = Store::new(storage);
        let identity = Arc::new(Identity::load(&store).await?);
        let room = Room::open(config, store).await?;
        let site = room.config.web.clone().map(|web| Arc::new(Site::new(Arc::clone(&room), web)));
        Ok(Self { room, identity, site })
    }

    /// Who this server is to its clients, whatever its address.
    pub fn fingerprint(&self) -> Fingerprint {
        self.identity.fingerprint
    }

    /// Serves all who connect until `shutdown` ends, and then stops.
    pub async fn run(self, listener: TcpListener, shutdown: impl Future<Output = ()>) {
        tokio::select! {
            biased;
            () = shutdown => {}
            () = self.accept(&listener) => {}
        }
        drop(listener);
        self.stop().await;
    }

    /// Serves one client over a stream that no one can listen in on, such as a pipe in memory.
    pub fn serve(
        &self,
        stream: impl AsyncRead + AsyncWrite + Unpin + Send + 'static,
        from: IpAddr,
    ) {
        let channel = Channel::to_client(stream);
        self.spawn_for(from, |peer| connection::serve(Arc::clone(&self.room), channel, peer));
    }

    /// Serves one HTTP client over any stream, unless the web is off.
    pub fn serve_http(
        &self,
        stream: impl AsyncRead + AsyncWrite + Unpin + Send + 'static,
        from: IpAddr,
    ) {
        if let Some(site) = self.site.clone() {
            self.spawn_for(from, |peer| site.serve(stream, Peer { is_private: false, ..peer }));
        }
    }

    /// Tells the players, and lets the saves that have begun finish.
    pub async fn stop(self) {
        info!("stopping");
        self.room.stopping.cancel();
        self.room.lobby.clear_the_room();
        self.room.tasks.close();
        if timeout(TIME_TO_STOP, self.room.tasks.wait()).await.is_err() {
            debug!("some connections did not end in time");
        }
    }

    async fn accept(&self, listener: &TcpListener) {
        let mut failing = false;
        loop {
            let accepted = listener.accept().await;
            let failed_before = std::mem::replace(&mut failing, accepted.is_err());
            match accepted {
                Ok((socket, from)) => {
                    self.spawn_for(from.ip(), |peer| self.clone().serve_socket(socket, peer))
                }
                Err(cause) => {
                    if !failed_before {
                        warn!(%cause, "cannot accept a connection for now");
                    }
                    sleep(PAUSE_AFTER_FAILED_ACCEPT).await;
                }
            }
        }
    }

    fn spawn_for<F>(&self, from: IpAddr, serve: impl FnOnce(Peer) -> F)
    where
        F: Future<Output = ()> + Send + 'static,
    {
        let address = from.to_canonical();
        let Some(pass) = self.room.door.capacity.pass(address) else { return };
        let span = info_span!("connection", id = pass.number(), %address, client = field::Empty, player = field::Empty);
        let peer =
            Peer { address, is_private: true, pass, greet_by: Instant::now() + TIME_TO_GREET };
        self.room.tasks.spawn(serve(peer).instrument(span));
    }

    async fn serve_socket(self, socket: TcpStream, peer: Peer) {
        let opening = Box::pin(timeout_at(peer.greet_by, self.open_socket(socket)));
        // Each kind is boxed, so that a connection takes the room of its own kind only.
        match self.room.stopping.run_until_cancelled(opening).await {
            Some(Ok(Ok(Opened::Plain(socket)))) => {
                let peer = Peer { is_private: false, ..peer };
                Box::pin(connection::serve(self.room, Channel::to_client(socket), peer)).await
            }
            Some(Ok(Ok(Opened::Http(socket, site)))) => {
                Box::pin(site.serve(socket, Peer { is_private: false, ..peer })).await
            }
            Some(Ok(Ok(Opened::Tls(stream)))) => {
                Box::pin(connection::serve(self.room, Channel::to_client(stream), peer)).await
            }
            Some(Ok(Err(cause))) => debug!(%cause, "no handshake"),
            Some(Err(_)) | None => debug!("no greeting"),
        }
    }

    /// One port serves every kind of client, and the first byte tells them apart.
    async fn open_socket(&self, socket: TcpStream) -> io::Result<Opened> {
        socket.set_nodelay(true)?;
        let mut first = [0];
        socket.peek(&mut first).await?;
        match (first, &self.site) {
            ([TLS_HANDSHAKE], _) => self.open_tls(socket).await,
            ([b'A'..=b'Z'], Some(site)) => Ok(Opened::Http(socket, Arc::clone(site))),
            _ => Ok(Opened::Plain(Socket(socket))),
        }
    }

    /// A browser that tries HTTPS is refused before it sees a certificate, so it shows no warning.
    async fn open_tls(&self, socket: TcpStream) -> io::Result<Opened> {
        let stream = self.identity.tls.accept(Socket(socket)).await?;
        match stream.get_ref().1.alpn_protocol() {
            Some(ALPN) => Ok(Opened::Tls(Box::new(stream))),
            _ => Err(io::Error::other("the client did not ask for Parlor's protocol")),
        }
    }
}

enum Opened {
    Plain(Socket),
    Http(TcpStream, Arc<Site>),
    Tls(Box<tokio_rustls::server::TlsStream<Socket>>),
}
