use std::path::{Path, PathBuf};

use parlor_protocol::{ClassId, ClassName, Secret};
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
    pub(super) class: Option<ClassId>,
    pub(super) key: HostKey,
    pub(super) page: Option<PathBuf>,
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
        class: Option<ClassName>,
    ) -> Result<Self, Failure> {
        let mut config = Config::default();
        config.password = password.filter(|password| !password.reveal().is_empty());
        let class = class.or(options.class.clone());
        let usual = options.bind.unwrap_or_default();
        let bind = if port == Port::Any { Bind { port: 0, ..usual } } else { usual };
        let open = |in_memory| {
            HostOptions { bind: Some(bind), in_memory, class: class.clone(), ..options.clone() }
                .open(folder, config.clone())
        };
        let mut room = match open(options.in_memory).await {
            Err(error) if matches!(error.downcast_ref(), Some(ListenError::Busy { .. })) => {
                return Err(BusyPort { address: usual.on_this_computer().into(), class }.into());
            }
            Err(error)
                if port == Port::Any
                    && class.is_none()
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
            class: class.map(|name| name.id()),
            key: room.key,
            page: room.host_page().map(Path::to_owned),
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
