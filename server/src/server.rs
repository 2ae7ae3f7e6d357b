use std::io;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use parlor_protocol::{ALPN, Channel, Fingerprint};
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::{TcpListener, TcpStream};
use tokio::time::{Instant, sleep, timeout_at};
use tracing::{Instrument, debug, field, info, info_span, warn};

use crate::config::Config;
use crate::limits::{DESERTED_AFTER, TIME_TO_GREET};
use crate::net::connection::Connection;
use crate::net::limits::connections::ConnectionLimit;
use crate::net::limits::work::WorkLimit;
use crate::net::session::run_session;
use crate::net::socket::Socket;
use crate::net::ssh::{self, Handover, SshConnection};
use crate::net::tls::{self, Identity};
use crate::net::transport::Stream;
use crate::room::{Gauge, Room, SavedRoom};
use crate::storage::{Storage, StorageError};
use crate::web::Site;

/// A running room. Clones are handles to the same one.
#[derive(Clone)]
pub struct Server(Arc<Shared>);

struct Shared {
    room: Arc<Room>,
    identity: Identity,
    site: Option<Arc<Site>>,
    ssh: Handover,
    connection_limit: ConnectionLimit,
    work_limit: WorkLimit,
    max_rate: u32,
}

/// Why a server cannot start.
#[derive(Debug, thiserror::Error)]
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
/// The first byte of a TLS handshake. A plain frame starts with a zero, and HTTP with a capital.
const TLS_HANDSHAKE: u8 = 0x16;

impl Server {
    /// Brings back every table that `storage` holds open. No one can connect yet.
    pub async fn start(config: Config, storage: Arc<dyn Storage>) -> Result<Self, StartError> {
        let fresh_key = tls::generate_key().map_err(StartError::Key)?;
        let saved = SavedRoom::load(storage, fresh_key).await?;
        let identity =
            Identity::from_key(saved.private_key(), config.class).map_err(StartError::Key)?;

        let connections = Gauge::default();
        let room = Arc::new(Room::open(config.clone(), saved, connections.clone()).await);
        let (connection_limit, max_rate) = (ConnectionLimit::new(connections), config.max_rate);
        let site = config.web.map(|web| {
            Arc::new(Site::new(
                web,
                identity.fingerprint,
                config.class,
                Arc::clone(&room),
                connection_limit.clone(),
                max_rate,
            ))
        });
        let work_limit = WorkLimit::new(max_rate != 0);
        let ssh = Handover::new(config.accepts_ssh, max_rate != 0);
        Ok(Self(Arc::new(Shared {
            room,
            identity,
            site,
            ssh,
            connection_limit,
            work_limit,
            max_rate,
        })))
    }

    /// Who this server is to its clients, whatever its address.
    pub fn fingerprint(&self) -> Fingerprint {
        self.0.identity.fingerprint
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
        self.spawn_connection(from, |connection| self.session(stream, connection));
    }

    /// Serves one HTTP client over any stream, unless the web is off.
    pub fn serve_http(
        &self,
        stream: impl AsyncRead + AsyncWrite + Unpin + Send + 'static,
        from: IpAddr,
    ) {
        if let Some(site) = self.0.site.clone() {
            self.spawn_connection(from, |connection| site.serve(stream, connection.unencrypted()));
        }
    }

    /// Waits until no player has been connected for ten minutes.
    pub async fn deserted(&self) {
        let mut last_seen = Instant::now();
        while last_seen.elapsed() < DESERTED_AFTER {
            sleep(Duration::from_secs(1)).await;
            if self.room().sign().players > 0 {
                last_seen = Instant::now();
            }
        }
    }

    /// Tells the players, and lets the saves that have begun finish.
    pub async fn stop(self) {
        info!("stopping");
        self.0.room.stop().await;
    }

    /// The next connection that speaks ssh, or nothing once the server is stopping.
    pub(crate) async fn accept_ssh(&self) -> Option<SshConnection> {
        self.room().shutdown().interrupting(self.0.ssh.next()).await?
    }

    /// Serves a guest's client, which cannot be the host's, whatever key it has.
    pub(crate) fn serve_guest(&self, stream: impl Stream, from: IpAddr) {
        self.spawn_connection(from, |connection| self.session(stream, connection.unencrypted()));
    }

    pub(crate) fn room(&self) -> &Room {
        &self.0.room
    }

    async fn accept(&self, listener: &TcpListener) {
        let mut failing = false;
        loop {
            let accepted = listener.accept().await;
            let failed_before = std::mem::replace(&mut failing, accepted.is_err());
            match accepted {
                Ok((socket, from)) => self.spawn_connection(from.ip(), |connection| {
                    self.clone().serve_socket(socket, connection)
                }),
                Err(cause) => {
                    if !failed_before {
                        warn!(%cause, "cannot accept a connection for now");
                    }
                    sleep(PAUSE_AFTER_FAILED_ACCEPT).await;
                }
            }
        }
    }

    /// Counts a new connection and starts its task, or drops it if there are far too many.
    fn spawn_connection<F>(&self, from: IpAddr, serve: impl FnOnce(Connection) -> F)
    where
        F: Future<Output = ()> + Send + 'static,
    {
        let address = from.to_canonical();
        let Some(permit) = self.0.connection_limit.acquire(address) else { return };
        let span = info_span!("connection", id = permit.number(), %address, client = field::Empty, player = field::Empty);
        let work = Arc::new(self.0.work_limit.open_account(address));
        let greet_by = Instant::now() + work.settle() + TIME_TO_GREET;
        let connection =
            Connection { address, is_private: true, permit, work: Arc::clone(&work), greet_by };
        let serving = work.meter().measure(Box::pin(serve(connection)));
        let paying = async move {
            work.wait_until_paid().await;
            serving.await;
            work.settle();
        };
        self.0.room.shutdown().spawn(paying.instrument(span));
    }

    fn session<S: Stream>(
        &self,
        stream: S,
        connection: Connection,
    ) -> impl Future<Output = ()> + use<S> {
        let room = Arc::clone(&self.0.room);
        run_session(room, Channel::to_client(stream), connection, self.0.max_rate)
    }

    async fn serve_socket(self, socket: TcpStream, connection: Connection) {
        let opening = Box::pin(timeout_at(connection.greet_by, self.open_socket(socket)));
        // Each kind is boxed, so that a connection holds only the memory that its own kind needs.
        match self.0.room.shutdown().interrupting(opening).await {
            Some(Ok(Ok(Opened::Plain(socket)))) => {
                Box::pin(self.session(socket, connection.unencrypted())).await
            }
            Some(Ok(Ok(Opened::Http(socket, site)))) => {
                Box::pin(site.serve(socket, connection.unencrypted())).await
            }
            Some(Ok(Ok(Opened::Tls(stream)))) => Box::pin(self.session(stream, connection)).await,
            Some(Ok(Ok(Opened::Ssh(socket)))) => {
                let offered = Box::pin(self.0.ssh.offer(socket, connection, self.room())).await;
                offered.unwrap_or_else(|cause| debug!(%cause, "no ssh session"));
            }
            Some(Ok(Err(cause))) => debug!(%cause, "no handshake"),
            Some(Err(_)) | None => debug!("no greeting"),
        }
    }

    /// One port serves every kind of client, and the first bytes tell them apart.
    async fn open_socket(&self, socket: TcpStream) -> io::Result<Opened> {
        socket.set_nodelay(true)?;
        let mut first = [0; ssh::GREETING.len()];
        let count = socket.peek(&mut first).await?;
        match (&first[..count], &self.0.site) {
            ([TLS_HANDSHAKE, ..], _) => self.open_tls(socket).await,
            (start @ [_, ..], _) if ssh::GREETING.starts_with(start) => Ok(Opened::Ssh(socket)),
            ([b'A'..=b'Z', ..], Some(site)) => Ok(Opened::Http(socket, Arc::clone(site))),
            _ => Ok(Opened::Plain(Socket(socket))),
        }
    }

    /// A browser that tries HTTPS is refused before it sees a certificate, so it shows no warning.
    async fn open_tls(&self, socket: TcpStream) -> io::Result<Opened> {
        let stream = self.0.identity.acceptor.accept(Socket(socket)).await?;
        match stream.get_ref().1.alpn_protocol() {
            Some(ALPN) => Ok(Opened::Tls(Box::new(stream))),
            _ => Err(io::Error::other("the client did not ask for Parlor's protocol")),
        }
    }
}

/// A socket whose protocol is known.
enum Opened {
    Plain(Socket),
    Http(TcpStream, Arc<Site>),
    Ssh(TcpStream),
    Tls(Box<tokio_rustls::server::TlsStream<Socket>>),
}
