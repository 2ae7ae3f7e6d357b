//! The process that serves the room of `parlor host`.
//!
//! The window is only a client of it, so the host can leave with no break in anyone's game, even
//! over ssh. It is this same program, started again. It reads one line of orders, prints one line
//! of reply, and from then on uses its input only to learn that the window has gone.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{self, Child, Command, ExitCode, Stdio};
use std::{env, thread};

use parlor_core::{Failure, Port};
use parlor_protocol::{Fingerprint, Secret};
use parlor_rules::Rehearsal;
use parlor_server::host::{
    DataFolder, HostOptions, Hosted, LogFormat, RunningRoom, StopSignals, executor,
};
use parlor_server::storage::OpenError;
use parlor_server::{Bind, Config, ListenError};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tokio::sync::oneshot;

const FLAG: &str = "--serve-a-room";

/// They go by a pipe, since others can see a command line.
#[derive(Serialize, Deserialize)]
pub(super) struct Orders {
    pub(super) data: Option<PathBuf>,
    pub(super) hosting: HostOptions,
    pub(super) port: Port,
    pub(super) password: Option<Secret>,
    pub(super) draws: Option<Rehearsal>,
}

impl Orders {
    /// The flags that were given, but for those that say which room is meant.
    pub(super) fn options(&self) -> BTreeMap<String, Value> {
        let (mut given, usual) = (json!(self.hosting), json!(HostOptions::default()));
        given["class"] = Value::Null;
        given["bind"] = json!(self.hosting.bind.and_then(|it| it.address));
        given["draws"] = json!(self.draws);
        given["password"] =
            json!(self.password().map(|it| Fingerprint::of(it.reveal().as_bytes())));
        let given = given.as_object().into_iter().flatten();
        let given = given.filter(|&(name, value)| *value != usual[name]);
        given.map(|(name, value)| (name.replace('_', "-"), value.clone())).collect()
    }

    fn password(&self) -> Option<Secret> {
        self.password.clone().filter(|password| !password.reveal().is_empty())
    }
}

#[derive(Serialize, Deserialize)]
enum Reply {
    /// With the folder of its [`RunningRoom`].
    Running(PathBuf),
    PortIsBusy,
    Failed(String),
}

/// Gives nothing if the port is busy. The room ends when the process is dropped, unless it was left running.
pub(super) fn start(
    orders: &Orders,
    log: Option<File>,
) -> Result<Option<(RunningRoom, Child)>, Failure> {
    let mut command = Command::new(env::current_exe()?);
    command.arg(FLAG).stdin(Stdio::piped()).stdout(Stdio::piped());
    #[cfg(windows)]
    {
        const DETACHED_PROCESS: u32 = 0x8;
        std::os::windows::process::CommandExt::creation_flags(&mut command, DETACHED_PROCESS);
    }
    let mut child = command.stderr(log.map_or(Stdio::null(), Stdio::from)).spawn()?;
    let (input, output) = child.stdin.as_mut().zip(child.stdout.take()).expect("both are piped");
    writeln!(input, "{}", serde_json::to_string(orders)?)?;
    let reply = BufReader::new(output).lines().next();
    let reply = reply.ok_or("The room could not start. Try parlor-server, which says why.")??;
    match serde_json::from_str(&reply)? {
        Reply::Running(folder) => Ok(Some((RunningRoom::read(folder)?, child))),
        Reply::PortIsBusy => Ok(None),
        Reply::Failed(reason) => Err(reason.into()),
    }
}

/// Serves a room, if this process was started for that.
pub(crate) fn run_if_asked() -> Option<ExitCode> {
    env::args_os().nth(1).filter(|first| first == FLAG)?;
    // In a session of its own, it gets no signal from the window's keys or from its closing.
    #[cfg(unix)]
    let _ = rustix::process::setsid();
    let log = LogFormat::Text.start().ok()?;
    let served = executor().map_err(Into::into).and_then(|it| it.block_on(serve()));
    log.drain();
    Some(served.map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS))
}

async fn serve() -> Result<(), Failure> {
    let mut signals = StopSignals::catch()?;
    let orders = io::stdin().lines().next().ok_or("The window has gone.")??;
    let opened = open(serde_json::from_str(&orders)?).await;
    let reply = match &opened {
        Ok((_, running)) => Reply::Running(running.folder.clone()),
        Err(error) if matches!(error.downcast_ref(), Some(ListenError::Busy { .. })) => {
            Reply::PortIsBusy
        }
        Err(error) => Reply::Failed(error.to_string()),
    };
    writeln!(io::stdout(), "{}", serde_json::to_string(&reply)?)?;
    let (room, running) = opened?;
    let (left, server) = (watch_the_window(running), room.server());
    let deserted = async {
        let _closed = left.await;
        server.deserted().await;
    };
    room.run(async {
        tokio::select! { _ = signals.next() => {}, () = deserted => {} }
    })
    .await;
    Ok(())
}

async fn open(orders: Orders) -> Result<(Hosted, RunningRoom), Failure> {
    let (options, password) = (orders.options(), orders.password());
    let Orders { data, hosting, port, draws, .. } = orders;
    let (folder, usual) = (DataFolder::choose(data)?, hosting.bind.unwrap_or_default());
    let config = Config { password, rehearsal: draws, ..Config::default() };
    let bind = Some(if port == Port::Any { Bind { port: 0, ..usual } } else { usual });
    let open = |in_memory| {
        HostOptions { bind, in_memory, ..hosting.clone() }.open(&folder, config.clone())
    };
    let mut room = match open(hosting.in_memory).await {
        Err(error)
            if port == Port::Any
                && hosting.class.is_none()
                && matches!(error.downcast_ref(), Some(OpenError::InUse { .. })) =>
        {
            let mut room = open(true).await?;
            room.details.note = Some("The other room has the data folder, so this one saves nothing. --data gives it its own.".into());
            room
        }
        opened => opened?,
    };
    room.details.options = options;
    let running = room.register(&folder)?;
    Ok((room, running))
}

/// The result closes once the host has left the room running. If the window is killed, the room
/// dies with it, so that a new one can have the port at once. All that anyone has seen is saved.
fn watch_the_window(room: RunningRoom) -> oneshot::Receiver<()> {
    let (watching, left) = oneshot::channel();
    thread::spawn(move || {
        let _until_it_closes = io::copy(&mut io::stdin(), &mut io::sink());
        if !room.was_left_running() {
            process::exit(1);
        }
        drop(watching);
    });
    left
}
