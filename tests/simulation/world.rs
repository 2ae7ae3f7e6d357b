//! One run: play under faults, recover, compare every view, and play to the end.

use std::time::Duration;

use parlor::link::LinkEvent;
use parlor_server::storage::Call;
use parlor_server::{Server, StartError};
use rand::RngExt;
use tokio::io::DuplexStream;
use tokio::runtime;
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep_until};

use crate::archive::Archive;
use crate::chance::Chance;
use crate::disk::{Crash, Disk};
use crate::habits::Mood;
use crate::host::{Host, TURN_TIME};
use crate::network::Network;
use crate::player::Player;
use crate::trace::{Detail, Trace};

/// A half-open link takes 15 seconds to notice, and may be met just as the faults stop.
const TIME_TO_RECOVER: Duration = Duration::from_secs(30);
const MOMENT: Duration = Duration::from_millis(250);

/// Runs one seed, and panics if the server or the link breaks a promise.
pub(crate) fn run(seed: u64, detail: Detail) -> Trace {
    let runtime = runtime::Builder::new_current_thread().enable_time().start_paused(true).build();
    runtime.expect("a runtime starts").block_on(async {
        let mut world = World::new(Chance::new(seed, detail));
        // A few runs are long enough for an absent player to lose the seat.
        let seconds = if world.chance.one_in(30) { 400 } else { 60 };
        world.pass(Duration::from_secs(seconds), Mood::Playing).await;
        world.recover().await;
        world.compare_views().await;
        world.finish().await;
        world.chance.trace
    })
}

/// All that surrounds the server and the links. Every choice and check is made in this one task.
struct World {
    chance: Chance,
    host: Host,
    disk: Disk,
    network: Network,
    players: Vec<Player>,
    archive: Archive,
    post: Post,
    inbox: mpsc::UnboundedReceiver<Happening>,
}

/// What the server and the links do to the world.
pub(crate) enum Happening {
    Started(Result<Server, StartError>),
    Called { life: u32, call: Call },
    Dialled { player: usize, stream: DuplexStream },
    Heard { player: usize, event: LinkEvent },
}

#[derive(Clone)]
pub(crate) struct Post(mpsc::UnboundedSender<Happening>);

impl Post {
    pub(crate) fn send(&self, happening: Happening) {
        // Once the run is over, no one is listening.
        let _ = self.0.send(happening);
    }
}

impl World {
    fn new(mut chance: Chance) -> Self {
        let (post, inbox) = mpsc::unbounded_channel();
        let disk = Disk::new();
        Self {
            players: (0..chance.pick(&[2, 3, 4, 6]))
                .map(|index| Player::new(index, &mut chance))
                .collect(),
            archive: Archive::new(disk.database.connection()),
            host: Host::new(),
            network: Network::default(),
            post: Post(post),
            chance,
            disk,
            inbox,
        }
    }

    async fn recover(&mut self) {
        self.chance.stop_faults();
        self.network.clear_up();
        self.rouse_players();
        self.pass(TIME_TO_RECOVER, Mood::Playing).await;
    }

    async fn compare_views(&mut self) {
        let behind =
            |world: &Self| world.players.iter().position(|it| !it.is_up_to_date(&world.archive));
        // A clock may ring just as the views are compared, so they get more than one look.
        self.pass_until(TURN_TIME / 10, Mood::Still, |world| behind(world).is_none()).await;
        assert_eq!(behind(self), None, "this player's view is not the server's");
    }

    async fn finish(&mut self) {
        // With less than a turn's time, the clocks cannot finish a game that the players cannot.
        let all_closed = |world: &Self| world.archive.open_tables().next().is_none();
        self.pass_until(TURN_TIME - MOMENT, Mood::Finishing, all_closed).await;
        assert_eq!(self.archive.open_tables().next(), None, "play does not finish");
        self.compare_views().await;
    }

    fn rouse_players(&mut self) {
        self.players.iter_mut().for_each(|player| player.due = Instant::now());
    }

    async fn pass_until(&mut self, limit: Duration, mood: Mood, done: impl Fn(&Self) -> bool) {
        let end = Instant::now() + limit;
        self.pass(MOMENT, mood).await;
        while !done(self) && Instant::now() < end {
            self.pass(MOMENT, mood).await;
        }
    }

    async fn pass(&mut self, time: Duration, mood: Mood) {
        let end = Instant::now() + time;
        while Instant::now() < end || !self.inbox.is_empty() {
            let dues = self.players.iter().map(|player| player.due);
            let next = dues.chain(self.disk.due).chain(self.host.due).fold(end, Instant::min);
            // The inbox goes first, so that what a client sees is judged before any later commit.
            tokio::select! {
                biased;
                Some(happening) = self.inbox.recv() => self.react(happening),
                () = sleep_until(next) => self.act(next, mood),
            }
        }
    }

    fn react(&mut self, happening: Happening) {
        let Self { chance, host, disk, network, players, archive, .. } = self;
        match happening {
            Happening::Started(Ok(server)) => host.server = Some(server),
            Happening::Started(Err(error)) => {
                chance.trace.note(format_args!("the server does not start: {error}"));
                host.die(chance);
            }
            Happening::Called { life, call } if life == host.life => disk.queue(call, chance),
            Happening::Called { call, .. } => disk.never_answer(call),
            Happening::Dialled { player, stream } => {
                if let Some(server) = &host.server {
                    network.connect(player, stream, server, chance);
                }
            }
            Happening::Heard { player, event } => {
                players[player].hear(event, archive, &mut chance.trace)
            }
        }
    }

    /// Does one thing that is due.
    fn act(&mut self, now: Instant, mood: Mood) {
        let Self { chance, host, disk, network, players, archive, post, .. } = self;
        if host.due == Some(now) {
            host.start(post.clone(), chance);
        } else if disk.due == Some(now) {
            let outcome = disk.commit(chance);
            archive.catch_up(disk.database.connection(), host.life, &mut chance.trace);
            if let Err(Crash) = outcome {
                host.die(chance);
                network.lose_server(chance);
            } else {
                // Between a commit and its announcement is the worst time to lose a link.
                let unlucky = chance.rng.random_range(..players.len());
                network.endanger(unlucky, chance);
            }
        } else if let Some(index) = players.iter().position(|player| player.due == now) {
            players[index].take_turn(mood, post, archive, chance);
            network.endanger(index, chance);
        }
    }
}
