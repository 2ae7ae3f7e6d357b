use std::collections::BTreeMap;
use std::future;
use std::net::Ipv4Addr;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use futures_util::future::BoxFuture;
use parlor::link::{Dial, LinkError, Stream};
use parlor_server::Server;
use rand::RngExt;
use tokio::io::{self, AsyncReadExt, AsyncWriteExt, DuplexStream, ReadHalf, WriteHalf};
use tokio::task::AbortHandle;
use tokio::time::sleep;

use crate::chance::{Chance, Fault};
use crate::world::{Happening, Post};

/// Small, so that a long message arrives in pieces and can be cut between them.
const PACKET: usize = 512;
const IN_FLIGHT: usize = 64 * 1024;
/// The delay of a lane that delivers nothing, not even the end of the stream.
const FOR_EVER: u64 = u64::MAX;

/// The pipes between the players and the living server. No socket is opened.
#[derive(Default)]
pub(crate) struct Network {
    /// Each player's connections, oldest first. The server may still believe in an old one.
    wires: BTreeMap<usize, Vec<Wire>>,
}

struct Wire {
    to_server: Lane,
    to_client: Lane,
}

/// One direction of a connection.
struct Lane {
    delay_millis: Arc<AtomicU64>,
    carrier: AbortHandle,
}

/// One player's way onto the network.
pub(crate) struct Dialler {
    pub(crate) player: usize,
    pub(crate) post: Post,
}

impl Dial for Dialler {
    fn dial(&self) -> BoxFuture<'_, Result<Box<dyn Stream>, LinkError>> {
        let (near, far) = io::duplex(IN_FLIGHT);
        self.post.send(Happening::Dialled { player: self.player, stream: far });
        Box::pin(future::ready(Ok(Box::new(near) as Box<dyn Stream>)))
    }
}

impl Network {
    pub(crate) fn connect(
        &mut self,
        player: usize,
        client: DuplexStream,
        server: &Server,
        chance: &mut Chance,
    ) {
        let (near, far) = io::duplex(IN_FLIGHT);
        server.serve(far, Ipv4Addr::LOCALHOST.into());
        let ((from_client, to_client), (from_server, to_server)) =
            (io::split(client), io::split(near));
        let delay = chance.pick(&[0, 0, 5, 40]);
        self.wires.entry(player).or_default().push(Wire {
            to_server: Lane::new(from_client, to_server, delay),
            to_client: Lane::new(from_server, to_client, delay),
        });
        self.endanger(player, chance);
    }

    /// Gives the faults of a link their chance at this player's.
    pub(crate) fn endanger(&self, player: usize, chance: &mut Chance) {
        let Some(wire) = self.wires.get(&player).and_then(|wires| wires.last()) else { return };
        if chance.strikes(Fault::DroppedLink) {
            wire.lanes().for_each(Lane::cut);
        } else if chance.strikes(Fault::HalfOpenLink) {
            wire.lanes().for_each(|lane| lane.slow_to(FOR_EVER));
        } else if chance.strikes(Fault::OneWayLink) {
            wire.to_client.slow_to(FOR_EVER);
        } else if chance.strikes(Fault::SlowLink) {
            wire.lanes().for_each(|lane| lane.slow_to(chance.rng.random_range(100..3000)));
        }
    }

    pub(crate) fn lose_server(&mut self, chance: &mut Chance) {
        if chance.strikes(Fault::PowerCut) {
            self.lanes().for_each(|lane| lane.slow_to(FOR_EVER));
        } else {
            self.lanes().for_each(Lane::cut);
        }
        self.wires.clear();
    }

    /// Slow lanes become quick. Dead ones stay dead, for the link to find out.
    pub(crate) fn clear_up(&self) {
        let living = self.lanes().filter(|lane| lane.delay_millis.load(Relaxed) != FOR_EVER);
        living.for_each(|lane| lane.delay_millis.store(0, Relaxed));
    }

    fn lanes(&self) -> impl Iterator<Item = &Lane> {
        self.wires.values().flatten().flat_map(Wire::lanes)
    }
}

impl Wire {
    fn lanes(&self) -> impl Iterator<Item = &Lane> {
        [&self.to_server, &self.to_client].into_iter()
    }
}

impl Lane {
    fn new(from: ReadHalf<DuplexStream>, to: WriteHalf<DuplexStream>, delay_millis: u64) -> Self {
        let delay_millis = Arc::new(AtomicU64::new(delay_millis));
        let carrier = tokio::spawn(carry(from, to, Arc::clone(&delay_millis))).abort_handle();
        Self { delay_millis, carrier }
    }

    fn slow_to(&self, millis: u64) {
        self.delay_millis.fetch_max(millis, Relaxed);
    }

    fn cut(&self) {
        self.carrier.abort();
    }
}

async fn carry(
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
