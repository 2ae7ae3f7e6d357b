//! Opening a room to the network.

use std::future::pending;
use std::path::PathBuf;
use std::sync::Arc;

use parlor_protocol::{ClassName, Token};
use tokio::net::TcpListener;
use tracing::warn;

use super::announcement::Announcement;
use super::data::details::RoomDetails;
use super::data::folder::DataFolder;
use super::data::host_key::HostKey;
use super::data::host_page::HostPageFile;
use super::data::running::{Registration, RunningRoom};
use super::failure::HostError;
use super::ssh::Guests;
use crate::config::Config;
use crate::server::Server;
use crate::storage::{OpenError, Storage};

/// A room that has its port, and is ready to be run.
pub struct Hosted {
    pub details: RoomDetails,
    /// What was lost to damage, which the host is also told on coming in.
    pub losses: Vec<String>,
    _host_page: Option<HostPageFile>,
    server: Server,
    listener: TcpListener,
    announcement: Option<Announcement>,
    guests: Option<Guests>,
    registration: Option<Registration>,
}

/// Where a room is kept.
pub(super) struct Home {
    pub(super) storage: Arc<dyn Storage>,
    /// The folder of its database. A room in memory has neither this nor the next.
    pub(super) folder: Option<PathBuf>,
    /// The folder of the host's keys, which all classes share.
    pub(super) key_folder: Option<PathBuf>,
    /// Its name, and whether it has just been made.
    pub(super) class: Option<(ClassName, bool)>,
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

        let guests = key_for_ssh.map(|key| Guests::start(server.clone(), &key)).transpose()?;

        let details = RoomDetails {
            is_a_new_class: matches!(class, Some((_, true))),
            class: class.map(|(name, _)| name),
            folder: folder.map(|it| it.display().to_string()),
            is_announced: announcement.is_some(),
            ssh_fingerprint: guests.as_ref().map(|it| it.fingerprint.clone()),
            host_page: host_page.as_ref().map(|file| file.path().to_owned()),
            ..RoomDetails::new(&config, key, address)
        };
        Ok(Self {
            details,
            losses,
            _host_page: host_page,
            server,
            listener,
            announcement,
            guests,
            registration: None,
        })
    }

    pub fn server(&self) -> Server {
        self.server.clone()
    }

    /// Lets other programs on this computer find the room, and stop it.
    pub fn register(&mut self, data: &DataFolder) -> Result<RunningRoom, OpenError> {
        let registration = Registration::new(data, &self.details)
            .map_err(|cause| OpenError::Unwritable { folder: data.running(), cause })?;
        let folder = self.registration.insert(registration).folder().to_owned();
        Ok(RunningRoom { folder, details: self.details.clone() })
    }

    /// Serves the room until `shutdown` ends, or another program stops it.
    pub async fn run(mut self, shutdown: impl Future<Output = ()>) {
        let asked_to_stop = async {
            match &mut self.registration {
                Some(registration) => registration.asked_to_stop().await,
                None => pending().await,
            }
        };
        let either = async {
            tokio::select! { () = shutdown => {}, () = asked_to_stop => {} }
        };
        self.server.run(self.listener, either).await;
        if let Some(announcement) = self.announcement {
            announcement.withdraw().await;
        }
        if let Some(guests) = self.guests {
            let _closed = guests.finished.await;
        }
    }
}
