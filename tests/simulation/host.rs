use std::sync::Arc;
use std::time::Duration;

use parlor_server::storage::{Call, Storage};
use parlor_server::{Config, Server};
use rand::RngExt;
use tokio::time::Instant;

use crate::context::Context;
use crate::simulator::{Message, Sender};
use crate::teacher::HOST_KEY;
use crate::wall_clock;

/// Shorter than the default, so that a short run holds many time-outs.
pub(crate) const TURN_TIME: Duration = Duration::from_secs(20);

/// The computer that runs the server, and starts it again whenever it crashes.
///
/// A crashed server's tasks keep running, but they reach neither the disk nor the network.
pub(crate) struct Host {
    pub(crate) server: Option<Server>,
    /// Counts the crashes, to tell the running server from those that crashed.
    pub(crate) generation: u32,
    pub(crate) due: Option<Instant>,
}

/// Sends one server's storage calls to the simulated disk.
struct StorageHandle {
    generation: u32,
    sender: Sender,
}

impl Storage for StorageHandle {
    fn submit(&self, call: Call) {
        self.sender.send(Message::Called { generation: self.generation, call });
    }
}

impl Host {
    pub(crate) fn new() -> Self {
        Self { server: None, generation: 0, due: Some(Instant::now()) }
    }

    pub(crate) fn start(&mut self, sender: Sender, context: &mut Context) {
        self.due = None;
        wall_clock::put_right();
        let config = Config {
            host_key: Some(HOST_KEY),
            turn_time: Some(TURN_TIME),
            wall_clock: wall_clock::read,
            // New for each generation, or a draw that was rolled again could come out the same.
            simulation_seed: Some(context.rng.random()),
            ..Config::default()
        };
        let storage =
            Arc::new(StorageHandle { generation: self.generation, sender: sender.clone() });
        tokio::spawn(
            async move { sender.send(Message::Started(Server::start(config, storage).await)) },
        );
    }

    pub(crate) fn crash(&mut self, context: &mut Context) {
        *self = Self {
            server: None,
            generation: self.generation + 1,
            due: Some(context.after(0..2000)),
        };
    }
}
