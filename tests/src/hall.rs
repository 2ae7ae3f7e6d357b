use std::net::{IpAddr, Ipv4Addr};
use std::sync::Arc;

use parlor_protocol::games::GameSettings;
use parlor_protocol::{Entry, Refusal, Request};
use parlor_server::storage::{self, Storage};
use parlor_server::{Config, Server};
use tokio::io::DuplexStream;

use crate::{Guest, entry};

/// The real server inside the test, with no socket and no disk, so that time can be paused.
pub struct Hall {
    pub server: Server,
    config: Config,
    storage: Arc<dyn Storage>,
}

/// About what a socket buffers.
const PIPE_SIZE: usize = 64 * 1024;

impl Hall {
    /// The address that a whole class shares. It is only a label on a pipe.
    pub const CLASSROOM: IpAddr = IpAddr::V4(Ipv4Addr::new(192, 0, 2, 1));

    pub async fn open() -> Self {
        Self::with(|_| {}).await
    }

    /// Every table takes its cards and dice from `draws`, such as `10,8,11`.
    pub async fn rehearsing(draws: &str) -> Self {
        Self::with(|config| config.rehearsal = Some(draws.parse().expect("draws are numbers")))
            .await
    }

    pub async fn with(change: impl FnOnce(&mut Config)) -> Self {
        let mut config = Config::default();
        change(&mut config);
        Self::start(config, storage::in_memory().expect("SQLite works in memory")).await
    }

    /// Stops the server, and starts another on what it stored.
    pub async fn restart(self) -> Self {
        self.server.stop().await;
        Self::start(self.config, self.storage).await
    }

    /// A new connection, on which nothing has been said.
    pub fn pipe(&self, from: IpAddr) -> DuplexStream {
        let (ours, theirs) = tokio::io::duplex(PIPE_SIZE);
        self.server.serve(theirs, from);
        ours
    }

    /// A new connection that is taken for HTTP.
    pub fn http_pipe(&self, from: IpAddr) -> DuplexStream {
        let (ours, theirs) = tokio::io::duplex(PIPE_SIZE);
        self.server.serve_http(theirs, from);
        ours
    }

    /// Tries to come in from the classroom.
    pub async fn knock(&self, entry: Entry) -> Result<Guest, Refusal> {
        Guest::enter(self.pipe(Self::CLASSROOM), &entry).await
    }

    /// Lets in the player called `name`, for the first time or again.
    pub async fn guest(&self, name: &str) -> Guest {
        self.knock(entry(name)).await.expect("the guest is let in")
    }

    /// Seats players at a new table, which the first of them opens.
    pub async fn table<const N: usize>(&self, game: GameSettings, names: [&str; N]) -> [Guest; N] {
        let mut guests: Vec<Guest> = Vec::new();
        for name in names {
            let mut guest = self.guest(name).await;
            let join = |opener: &Guest| Request::Join(opener.table().code);
            guest.does(guests.first().map_or(Request::Open(game.into()), join)).await;
            guests.push(guest);
        }
        guests.try_into().expect("there is a guest for each name")
    }

    /// Starts a server on storage that may hold an earlier one's games.
    pub async fn start(config: Config, storage: Arc<dyn Storage>) -> Self {
        let started = Server::start(config.clone(), Arc::clone(&storage)).await;
        Self { server: started.expect("the server starts"), config, storage }
    }
}
