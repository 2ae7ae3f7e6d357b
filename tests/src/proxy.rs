use std::io;
use std::sync::Arc;

use parking_lot::Mutex;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};
use tokio::runtime::{Builder, Runtime};
use tokio::task::JoinSet;

/// A TCP proxy on a loopback port, which can capture, discard or cut the traffic to a server.
pub struct Proxy {
    pub address: String,
    shared: Shared,
    runtime: Runtime,
}

/// The direction in which bytes travel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    ToServer,
    ToClient,
}

#[derive(Clone, Default)]
struct Shared(Arc<Mutex<State>>);

#[derive(Default)]
struct State {
    /// Nothing, while the proxy is cut.
    server: Option<String>,
    discarding: Option<Direction>,
    captured: Vec<u8>,
    connections: JoinSet<io::Result<()>>,
}

impl Proxy {
    pub fn to(server: &str) -> Self {
        let runtime = Builder::new_multi_thread().worker_threads(1).enable_io().build();
        let runtime = runtime.expect("a runtime starts");
        let listener = runtime.block_on(TcpListener::bind("127.0.0.1:0")).expect("a port is free");
        let address = listener.local_addr().expect("the port is open").to_string();
        let shared = Shared::default();
        runtime.spawn(shared.clone().accept(listener));
        let proxy = Self { address, shared, runtime };
        proxy.forward_to(server);
        proxy
    }

    /// Discards all that goes in one direction, with no sign to either side.
    pub fn discard(&self, direction: Direction) {
        self.shared.0.lock().discarding = Some(direction);
    }

    /// Breaks every connection, and hangs up on new ones.
    pub fn cut(&self) {
        self.shared.0.lock().server = None;
        let mut connections = std::mem::take(&mut self.shared.0.lock().connections);
        // A connection that was still running could pass on what it was meant to discard.
        self.runtime.block_on(connections.shutdown());
    }

    /// Forwards new connections to `server`, and discards nothing.
    pub fn forward_to(&self, server: &str) {
        let mut state = self.shared.0.lock();
        (state.server, state.discarding) = (Some(server.to_owned()), None);
    }

    /// Every byte that has come in, from either side.
    pub fn captured(&self) -> Vec<u8> {
        self.shared.0.lock().captured.clone()
    }
}

impl Shared {
    async fn accept(self, listener: TcpListener) {
        while let Ok((client, _)) = listener.accept().await {
            let mut state = self.0.lock();
            if let Some(server) = state.server.clone() {
                state.connections.spawn(self.clone().forward(client, server));
            }
        }
    }

    async fn forward(self, mut client: TcpStream, server: String) -> io::Result<()> {
        let mut server = TcpStream::connect(server).await?;
        let ((from_client, to_client), (from_server, to_server)) = (client.split(), server.split());
        tokio::select! {
            ended = self.copy(from_client, to_server, Direction::ToServer) => ended,
            ended = self.copy(from_server, to_client, Direction::ToClient) => ended,
        }
    }

    async fn copy(
        &self,
        mut from: impl AsyncRead + Unpin,
        mut to: impl AsyncWrite + Unpin,
        direction: Direction,
    ) -> io::Result<()> {
        let mut chunk = [0; 4096];
        while let length @ 1.. = from.read(&mut chunk).await? {
            self.0.lock().captured.extend(&chunk[..length]);
            if self.0.lock().discarding != Some(direction) {
                to.write_all(&chunk[..length]).await?;
            }
        }
        Ok(())
    }
}
