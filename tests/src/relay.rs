use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};
use tokio::runtime::{Builder, Runtime};
use tokio::task::JoinSet;

/// The network between a client and a server: a loopback port whose traffic can be read and lost.
pub struct Relay {
    pub address: String,
    shared: Shared,
    runtime: Runtime,
}

/// The direction in which bytes travel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    ToServer,
    ToClient,
}

#[derive(Clone, Default)]
struct Shared(Arc<Mutex<State>>);

#[derive(Default)]
struct State {
    /// Nothing, while the relay is cut.
    server: Option<String>,
    losing: Option<Way>,
    carried: Vec<u8>,
    links: JoinSet<io::Result<()>>,
}

impl Relay {
    pub fn to(server: &str) -> Self {
        let runtime = Builder::new_multi_thread().worker_threads(1).enable_io().build();
        let runtime = runtime.expect("a runtime starts");
        let listener = runtime.block_on(TcpListener::bind("127.0.0.1:0")).expect("a port is free");
        let address = listener.local_addr().expect("the port is open").to_string();
        let shared = Shared::default();
        runtime.spawn(shared.clone().accept(listener));
        let relay = Self { address, shared, runtime };
        relay.lead_to(server);
        relay
    }

    /// Swallows all that goes one way, with no sign to either side.
    pub fn lose(&self, way: Way) {
        self.shared.lock().losing = Some(way);
    }

    /// Breaks every connection, and hangs up on new ones.
    pub fn cut(&self) {
        self.shared.lock().server = None;
        let mut links = std::mem::take(&mut self.shared.lock().links);
        // A link that was still running could pass on what it was meant to lose.
        self.runtime.block_on(links.shutdown());
    }

    /// Carries new connections to `server`, and loses nothing.
    pub fn lead_to(&self, server: &str) {
        let mut state = self.shared.lock();
        (state.server, state.losing) = (Some(server.to_owned()), None);
    }

    /// Every byte that has come in, from either side.
    pub fn carried(&self) -> Vec<u8> {
        self.shared.lock().carried.clone()
    }
}

impl Shared {
    async fn accept(self, listener: TcpListener) {
        while let Ok((client, _)) = listener.accept().await {
            let mut state = self.lock();
            if let Some(server) = state.server.clone() {
                state.links.spawn(self.clone().link(client, server));
            }
        }
    }

    async fn link(self, mut client: TcpStream, server: String) -> io::Result<()> {
        let mut server = TcpStream::connect(server).await?;
        let ((from_client, to_client), (from_server, to_server)) = (client.split(), server.split());
        tokio::select! {
            ended = self.carry(from_client, to_server, Way::ToServer) => ended,
            ended = self.carry(from_server, to_client, Way::ToClient) => ended,
        }
    }

    async fn carry(
        &self,
        mut from: impl AsyncRead + Unpin,
        mut to: impl AsyncWrite + Unpin,
        way: Way,
    ) -> io::Result<()> {
        let mut chunk = [0; 4096];
        while let length @ 1.. = from.read(&mut chunk).await? {
            self.lock().carried.extend(&chunk[..length]);
            if self.lock().losing != Some(way) {
                to.write_all(&chunk[..length]).await?;
            }
        }
        Ok(())
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
