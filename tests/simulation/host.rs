use std::sync::Arc;
use std::time::Duration;

use parlor_server::storage::{Call, Storage};
use parlor_server::{Config, Server};
use rand::RngExt;
use tokio::time::Instant;

use crate::chance::Chance;
use crate::world::{Happening, Post};

/// Shorter than the default, so that a short run holds many time-outs.
pub(crate) const TURN_TIME: Duration = Duration::from_secs(20);

/// The computer that runs the server, and starts it again whenever it dies.
///
/// A dead server's tasks live on, but they reach neither the disk nor the network.
pub(crate) struct Host {
    pub(crate) server: Option<Server>,
    /// Tells the living server from the dead ones.
    pub(crate) life: u32,
    pub(crate) due: Option<Instant>,
}

/// One server's way to the disk.
struct Cable {
    life: u32,
    post: Post,
}

impl Storage for Cable {
    fn submit(&self, call: Call) {
        self.post.send(Happening::Called { life: self.life, call });
    }
}

impl Host {
    pub(crate) fn new() -> Self {
        Self { server: None, life: 0, due: Some(Instant::now()) }
    }

    pub(crate) fn start(&mut self, post: Post, chance: &mut Chance) {
        self.due = None;
        let mut config = Config::default();
        config.turn_time = Some(TURN_TIME);
        // New for each life, or a draw that was rolled again could come out the same.
        config.simulation_seed = Some(chance.rng.random());
        let cable = Arc::new(Cable { life: self.life, post: post.clone() });
        tokio::spawn(
            async move { post.send(Happening::Started(Server::start(config, cable).await)) },
        );
    }

    pub(crate) fn die(&mut self, chance: &mut Chance) {
        *self = Self { server: None, life: self.life + 1, due: Some(chance.after(0..2000)) };
    }
}
