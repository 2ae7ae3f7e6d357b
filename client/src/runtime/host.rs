use parlor_protocol::Secret;
use parlor_server::hosting::{HostKey, HostOptions};
use parlor_server::storage::OpenError;
use parlor_server::{Bind, Config, DataFolder, ListenError};
use tokio::sync::oneshot;
use tokio::task::JoinHandle;

use crate::failure::Failure;
use crate::link::Remote;
use crate::model::{BusyPort, Hosting, Port};

/// A server for the whole room, inside this process. The host reaches it over TLS, like anyone.
pub(super) struct Host {
    pub(super) remote: Remote,
    pub(super) key: HostKey,
    pub(super) banner: Vec<String>,
    pub(super) hosting: Hosting,
    stop: oneshot::Sender<()>,
    running: JoinHandle<()>,
}

impl Host {
    pub(super) async fn start(
        options: &HostOptions,
        password: Option<Secret>,
        folder: &DataFolder,
        port: Port,
    ) -> Result<Self, Failure> {
        let mut config = Config::default();
        config.password = password.filter(|password| !password.reveal().is_empty());
        let usual = options.bind.unwrap_or_default();
        let bind = if port == Port::Any { Bind { port: 0, ..usual } } else { usual };
        let open = |in_memory| {
            HostOptions { bind: Some(bind), in_memory, ..options.clone() }
                .open(folder.server(), config.clone())
        };
        let mut room = match open(options.in_memory).await {
            Err(error) if matches!(error.downcast_ref(), Some(ListenError::Busy { .. })) => {
                return Err(BusyPort(usual.on_this_computer().into()).into());
            }
            Err(error)
                if port == Port::Any
                    && matches!(error.downcast_ref(), Some(OpenError::InUse { .. })) =>
            {
                let mut room = open(true).await?;
                room.banner.push("The other room has the data folder, so this one saves nothing. --data gives it its own.".into());
                room
            }
            opened => opened?,
        };
        let remote = Remote {
            address: Bind::from(room.address).on_this_computer().into(),
            fingerprint: room.key.server,
        };
        let mut banner = vec![format!("Listening on {}", room.address)];
        banner.append(&mut room.banner);
        let (stop, stopped) = oneshot::channel();
        Ok(Self {
            remote,
            key: room.key,
            banner,
            hosting: Hosting {
                label: room.label.clone(),
                link: room.link.clone(),
                join_commands: room.join_commands.clone(),
            },
            stop,
            running: tokio::spawn(room.run(async { _ = stopped.await })),
        })
    }

    pub(super) async fn stop(self) {
        drop(self.stop);
        // A panic there has been printed already.
        let _ = self.running.await;
    }
}
