//! Opening a room to the network.

use std::error::Error;
use std::net::SocketAddr;
use std::path::Path;

use parlor_protocol::Token;
use tokio::net::TcpListener;
use tracing::warn;

use super::announcement::Announcement;
use super::banner::Banner;
use super::host_key::HostKey;
use crate::net::{Config, Server};
use crate::storage;

/// A room that has its port, and is ready to be run.
pub struct Hosted {
    pub address: SocketAddr,
    pub key: HostKey,
    /// What the host should know, and tell the others.
    pub banner: Vec<String>,
    /// What was lost to damage, which the host is also told on coming in.
    pub losses: Vec<String>,
    /// The room's name, with the start of its fingerprint.
    pub label: String,
    /// What a classmate can type to join, the likeliest first. Each may end in a note.
    pub join_commands: Vec<String>,
    /// Where a browser finds the room.
    pub link: Option<String>,
    server: Server,
    listener: TcpListener,
    announcement: Option<Announcement>,
}

/// Why a room cannot be opened. `Display` says what to try.
pub(super) type HostError = Box<dyn Error + Send + Sync>;

impl Hosted {
    /// Starts a server on what is stored in `folder`, or with none, in memory.
    pub(super) async fn open(
        listener: TcpListener,
        folder: Option<&Path>,
        mut config: Config,
        announce: bool,
    ) -> Result<Self, HostError> {
        let address = listener.local_addr()?;
        let storage = match folder {
            Some(folder) => storage::on_disk(folder)?,
            None => storage::in_memory()?,
        };
        let key_file = folder.map(HostKey::path_in);
        let saved_key = key_file.as_deref().and_then(|file| HostKey::read(file).ok());
        let secret = saved_key.map_or_else(|| Token(rand::random()), |key| key.secret);
        config.host_key = Some(secret);

        let losses = storage.losses().to_vec();
        let server = Server::start(config.clone(), storage).await?;
        let key = HostKey { server: server.fingerprint(), secret };
        if let Some(file) = key_file.filter(|_| saved_key != Some(key)) {
            key.write(&file)?;
        }
        let announcement = if announce && !address.ip().is_loopback() {
            let started = Announcement::start(&config, key.server, address);
            started.inspect_err(|cause| warn!(%cause, "cannot announce")).ok()
        } else {
            None
        };

        let facts = Banner::new(&config, key.server, address);
        let banner = facts.lines(folder, announcement.is_some());
        let Banner { label, join_commands, link, .. } = facts;
        Ok(Self {
            address,
            key,
            banner,
            losses,
            label,
            join_commands,
            link,
            server,
            listener,
            announcement,
        })
    }

    /// Serves the room until `shutdown` ends.
    pub async fn run(self, shutdown: impl Future<Output = ()>) {
        self.server.run(self.listener, shutdown).await;
        if let Some(announcement) = self.announcement {
            announcement.withdraw().await;
        }
    }
}
