use std::path::{Path, PathBuf};

use parlor_core::link::Remote;
use parlor_core::{BusyPort, Failure, Hosting, Port};
use parlor_protocol::{ClassId, ClassName};
use parlor_server::host::{DataFolder, HostKey, HostOptions, Hosted};
use parlor_server::storage::OpenError;
use parlor_server::{Bind, Config, ListenError};
use tokio::sync::oneshot;
use tokio::task::JoinHandle;

use super::guests::Guests;
use super::options::RuntimeOptions;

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
    ssh: Option<Guests>,
}

impl Host {
    pub(super) async fn start(
        options: &RuntimeOptions,
        folder: &DataFolder,
        port: Port,
        class: Option<ClassName>,
    ) -> Result<Self, Failure> {
        let class = class.or(options.hosting.class.clone());
        let mut room = open(options, folder, port, class.clone()).await?;
        let remote = Remote {
            address: Bind::from(room.address).on_this_computer().into(),
            fingerprint: room.key.server,
        };
        let ssh = room.ssh.take().map(Guests::start).transpose()?;
        let mut banner = vec![format!("Listening on {}", room.address)];
        banner.extend(ssh.iter().map(|it| format!("Key for ssh: {}", it.fingerprint)));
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
                ssh_command: room.ssh_command.clone(),
                join_commands: room.join_commands.clone(),
            },
            stop,
            running: tokio::spawn(room.run(async { _ = stopped.await })),
            ssh,
        })
    }

    pub(super) async fn stop(self) {
        drop(self.stop);
        // A panic there has been printed already.
        let _ = self.running.await;
        if let Some(ssh) = self.ssh {
            let _closed = ssh.finished.await;
        }
    }
}

async fn open(
    options: &RuntimeOptions,
    folder: &DataFolder,
    port: Port,
    class: Option<ClassName>,
) -> Result<Hosted, Failure> {
    let config = Config {
        password: options.password.clone().filter(|password| !password.reveal().is_empty()),
        rehearsal: options.draws.clone(),
        accepts_ssh: options.takes_ssh,
        ..Config::default()
    };
    let usual = options.hosting.bind.unwrap_or_default();
    let bind = if port == Port::Any { Bind { port: 0, ..usual } } else { usual };
    let open = |in_memory| {
        HostOptions { bind: Some(bind), in_memory, class: class.clone(), ..options.hosting.clone() }
            .open(folder, config.clone())
    };
    match open(options.hosting.in_memory).await {
        Err(error) if matches!(error.downcast_ref(), Some(ListenError::Busy { .. })) => {
            Err(BusyPort { address: usual.on_this_computer().into(), class }.into())
        }
        Err(error)
            if port == Port::Any
                && class.is_none()
                && matches!(error.downcast_ref(), Some(OpenError::InUse { .. })) =>
        {
            let mut room = open(true).await?;
            room.banner.push("The other room has the data folder, so this one saves nothing. --data gives it its own.".into());
            Ok(room)
        }
        opened => opened,
    }
}
