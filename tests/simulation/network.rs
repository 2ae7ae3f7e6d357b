use std::collections::BTreeMap;
use std::future;
use std::net::Ipv4Addr;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use futures_util::future::BoxFuture;
use parlor_core::link::{Dial, LinkError, Stream};
use parlor_server::Server;
use rand::RngExt;
use tokio::io::{self, AsyncReadExt, AsyncWriteExt, DuplexStream, ReadHalf, WriteHalf};
use tokio::task::AbortHandle;
use tokio::time::sleep;

use crate::context::{Context, Fault};
use crate::simulator::{Message, Sender};

/// Small, so that a long message arrives in pieces and can be cut between them.
const PACKET: usize = 512;
const IN_FLIGHT: usize = 64 * 1024;
/// The delay of a pipe that delivers nothing, not even the end of the stream.
const FOR_EVER: u64 = u64::MAX;

/// The connections between the players and the running server. No socket is opened.
#[derive(Default)]
pub(crate) struct Network {
    /// Each player's connections, oldest first. The server may still believe in an old one.
    connections: BTreeMap<usize, Vec<Connection>>,
}

struct Connection {
    to_server: Pipe,
    to_client: Pipe,
}

/// One direction of a connection.
struct Pipe {
    delay_millis: Arc<AtomicU64>,
    task: AbortHandle,
}

/// Connects one player's link to the simulated network.
pub(crate) struct Dialler {
    pub(crate) player: usize,
    pub(crate) sender: Sender,
}

impl Dial for Dialler {
    fn dial(&self) -> BoxFuture<'_, Result<Box<dyn Stream>, LinkError>> {
        let (near, far) = io::duplex(IN_FLIGHT);
        self.sender.send(Message::Dialled { player: self.player, stream: far });
        Box::pin(future::ready(Ok(Box::new(near) as Box<dyn Stream>)))
    }
}

impl Network {
    pub(crate) fn connect(
        &mut self,
        player: usize,
        client: DuplexStream,
        server: &Server,
        context: &mut Context,
    ) {
        let (near, far) = io::duplex(IN_FLIGHT);
        server.serve(far, Ipv4Addr::LOCALHOST.into());
        let ((from_client, to_client), (from_server, to_server)) =
            (io::split(client), io::split(near));
        let delay = context.pick(&[0, 0, 5, 40]);
        self.connections.entry(player).or_default().push(Connection {
            to_server: Pipe::new(from_client, to_server, delay),
            to_client: Pipe::new(from_server, to_client, delay),
        });
        self.inject_faults(player, context);
    }

    /// Perhaps breaks or slows this player's newest connection.
    pub(crate) fn inject_faults(&self, player: usize, context: &mut Context) {
        let Some(connection) =
            self.connections.get(&player).and_then(|connections| connections.last())
        else {
            return;
        };
        if context.injects(Fault::DroppedLink) {
            connection.pipes().for_each(Pipe::cut);
        } else if context.injects(Fault::HalfOpenLink) {
            connection.pipes().for_each(|pipe| pipe.slow_to(FOR_EVER));
        } else if context.injects(Fault::OneWayLink) {
            connection.to_client.slow_to(FOR_EVER);
        } else if context.injects(Fault::SlowLink) {
            connection.pipes().for_each(|pipe| pipe.slow_to(context.rng.random_range(100..3000)));
        }
    }

    pub(crate) fn lose_server(&mut self, context: &mut Context) {
        if context.injects(Fault::PowerCut) {
            self.pipes().for_each(|pipe| pipe.slow_to(FOR_EVER));
        } else {
            self.pipes().for_each(Pipe::cut);
        }
        self.connections.clear();
    }

    /// Slow pipes become quick. Dead ones stay dead, for the link to find out.
    pub(crate) fn remove_delays(&self) {
        let living = self.pipes().filter(|pipe| pipe.delay_millis.load(Relaxed) != FOR_EVER);
        living.for_each(|pipe| pipe.delay_millis.store(0, Relaxed));
    }

    fn pipes(&self) -> impl Iterator<Item = &Pipe> {
        self.connections.values().flatten().flat_map(Connection::pipes)
    }
}

impl Connection {
    fn pipes(&self) -> impl Iterator<Item = &Pipe> {
        [&self.to_server, &self.to_client].into_iter()
    }
}

impl Pipe {
    fn new(from: ReadHalf<DuplexStream>, to: WriteHalf<DuplexStream>, delay_millis: u64) -> Self {
        let delay_millis = Arc::new(AtomicU64::new(delay_millis));
        let task = tokio::spawn(forward(from, to, Arc::clone(&delay_millis))).abort_handle();
        Self { delay_millis, task }
    }

    fn slow_to(&self, millis: u64) {
        self.delay_millis.fetch_max(millis, Relaxed);
    }

    fn cut(&self) {
        self.task.abort();
    }
}

async fn forward(
    mut from: ReadHalf<DuplexStream>,
    mut to: WriteHalf<DuplexStream>,
    delay_millis: Arc<AtomicU64>,
) -> io::Result<()> {
    let mut packet = [0; PACKET];
    loop {
        let length = from.read(&mut packet).await?;
        match delay_millis.load(Relaxed) {
            0 => {}
            FOR_EVER => future::pending().await,
            millis => sleep(Duration::from_millis(millis)).await,
        }
        match length {
            0 => return to.shutdown().await,
            _ => to.write_all(&packet[..length]).await?,
        }
    }
}
