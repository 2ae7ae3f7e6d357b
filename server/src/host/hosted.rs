//! Opening a room to the network.

use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use parlor_protocol::Token;
use tokio::net::TcpListener;
use tracing::warn;

use super::announcement::Announcement;
use super::banner::{self, Banner};
use super::data::host_key::HostKey;
use super::data::host_page::HostPageFile;
use super::failure::HostError;
use super::ssh::SshListener;
use crate::config::Config;
use crate::server::Server;
use crate::storage::Storage;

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
    /// What a classmate types to come by ssh, and where their connections then arrive.
    pub ssh_command: Option<String>,
    pub ssh: Option<SshListener>,
    host_page: Option<HostPageFile>,
    server: Server,
    listener: TcpListener,
    announcement: Option<Announcement>,
}

/// Where a room is kept.
pub(super) struct Home {
    pub(super) storage: Arc<dyn Storage>,
    /// That of its database. A room in memory has neither folder.
    pub(super) folder: Option<PathBuf>,
    /// That of the host's keys, which all classes share.
    pub(super) key_folder: Option<PathBuf>,
    /// A line for the banner.
    pub(super) class: Option<String>,
}

impl Hosted {
    pub(super) async fn open(
        listener: TcpListener,
        Home { storage, folder, key_folder, class }: Home,
        mut config: Config,
        announce: bool,
        key_for_ssh: Option<Vec<u8>>,
    ) -> Result<Self, HostError> {
        let address = listener.local_addr()?;
        let key_file = key_folder.as_deref().map(HostKey::path_in);
        let saved_key = key_file.as_deref().and_then(|file| HostKey::read(file).ok());
        let secret = saved_key.map_or_else(|| Token(rand::random()), |key| key.secret);
        config.host_key = Some(secret);

        let losses = storage.losses().to_vec();
        let server = Server::start(config.clone(), storage).await?;
        let key = HostKey { server: server.fingerprint(), secret };
        if let Some(file) = key_file.filter(|_| saved_key != Some(key)) {
            key.write(&file)?;
        }
        let page_key = config.web.as_ref().and_then(|web| web.host_page_key);
        let host_page = page_key.and_then(|key| {
            let written = HostPageFile::write(key_folder.as_deref(), address, key);
            written.inspect_err(|cause| warn!(%cause, "the host's page cannot be opened")).ok()
        });
        let announcement = if announce && !address.ip().is_loopback() {
            let started = Announcement::start(&config, key.server, address);
            started.inspect_err(|cause| warn!(%cause, "cannot announce")).ok()
        } else {
            None
        };

        let facts = Banner::new(&config, key.server, address);
        let mut banner = facts.lines(folder.as_deref(), announcement.is_some());
        banner.splice(1..1, class);
        banner.extend(host_page.as_ref().map(|file| banner::host_page(file.path())));
        let Banner { label, join_commands, link, ssh_command, .. } = facts;
        Ok(Self {
            address,
            key,
            banner,
            losses,
            label,
            join_commands,
            link,
            ssh_command,
            ssh: key_for_ssh.map(|key| SshListener::new(server.clone(), &key)),
            host_page,
            server,
            listener,
            announcement,
        })
    }

    /// The file that opens the host's page in a browser.
    pub fn host_page(&self) -> Option<&Path> {
        self.host_page.as_ref().map(HostPageFile::path)
    }

    /// Serves the room until `shutdown` ends.
    pub async fn run(self, shutdown: impl Future<Output = ()>) {
        self.server.run(self.listener, shutdown).await;
        if let Some(announcement) = self.announcement {
            announcement.withdraw().await;
        }
    }
}
