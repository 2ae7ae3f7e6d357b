use std::net::{IpAddr, Ipv4Addr};
use std::sync::Arc;

use parlor_protocol::games::GameSettings;
use parlor_protocol::{Entry, Refusal, Request};
use parlor_server::storage::{self, Storage};
use parlor_server::{Config, Server, StartError};
use tokio::io::DuplexStream;

use crate::{TestClient, entry};

/// The real server inside the test, with no socket and no disk, so that time can be paused.
pub struct InProcessServer {
    pub inner: Server,
    config: Config,
    storage: Arc<dyn Storage>,
}

/// About what a socket buffers.
const PIPE_SIZE: usize = 64 * 1024;

impl InProcessServer {
    /// The address that a whole class shares. It is only a label on a pipe.
    pub const SHARED_ADDRESS: IpAddr = IpAddr::V4(Ipv4Addr::new(192, 0, 2, 1));

    pub async fn start() -> Self {
        Self::with_config(|_| {}).await
    }

    /// Every table takes its cards and dice from `draws`, such as `10,8,11`.
    pub async fn rehearsing(draws: &str) -> Self {
        let rehearsal = draws.parse().expect("draws are numbers");
        Self::with_config(|config| config.rehearsal = Some(rehearsal)).await
    }

    pub async fn with_config(change: impl FnOnce(&mut Config)) -> Self {
        Self::with_storage(storage::in_memory().expect("SQLite works in memory"), change).await
    }

    /// Starts a server on storage that may hold an earlier one's games.
    pub async fn with_storage(storage: Arc<dyn Storage>, change: impl FnOnce(&mut Config)) -> Self {
        Self::try_with_storage(storage, change).await.expect("the server starts")
    }

    pub async fn try_with_storage(
        storage: Arc<dyn Storage>,
        change: impl FnOnce(&mut Config),
    ) -> Result<Self, StartError> {
        // Every run has the same dice and table codes.
        let mut config = Config { simulation_seed: Some(1), ..Config::default() };
        change(&mut config);
        let inner = Server::start(config.clone(), Arc::clone(&storage)).await?;
        Ok(Self { inner, config, storage })
    }

    /// Stops the server, and starts another on what it stored.
    pub async fn restart(self) -> Self {
        self.inner.stop().await;
        Self::with_storage(self.storage, |config| *config = self.config).await
    }

    /// A new connection, on which nothing has been said.
    pub fn pipe(&self, from: IpAddr) -> DuplexStream {
        let (ours, theirs) = tokio::io::duplex(PIPE_SIZE);
        self.inner.serve(theirs, from);
        ours
    }

    /// A new connection that is taken for HTTP.
    pub fn http_pipe(&self, from: IpAddr) -> DuplexStream {
        let (ours, theirs) = tokio::io::duplex(PIPE_SIZE);
        self.inner.serve_http(theirs, from);
        ours
    }

    /// Tries to connect from the shared address.
    pub async fn try_connect(&self, entry: Entry) -> Result<TestClient, Refusal> {
        TestClient::connect(self.pipe(Self::SHARED_ADDRESS), &entry).await
    }

    /// Connects the player called `name`, for the first time or again.
    pub async fn client(&self, name: &str) -> TestClient {
        self.try_connect(entry(name)).await.expect("the player is admitted")
    }

    /// Seats players at a new table, which the first of them opens.
    pub async fn table<const N: usize>(
        &self,
        game: GameSettings,
        names: [&str; N],
    ) -> [TestClient; N] {
        let mut clients: Vec<TestClient> = Vec::new();
        for name in names {
            let mut client = self.client(name).await;
            let join = |opener: &TestClient| Request::Join(opener.table().code);
            client.does(clients.first().map_or(Request::Open(game.into()), join)).await;
            clients.push(client);
        }
        clients.try_into().expect("there is a client for each name")
    }
}
