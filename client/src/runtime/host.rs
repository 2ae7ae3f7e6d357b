use std::fs::File;
use std::process::Child;
use std::time::Duration;

use parlor_core::link::Remote;
use parlor_core::{BusyPort, Failure, Hosting, Port};
use parlor_protocol::ClassName;
use parlor_server::Bind;
use parlor_server::host::{DataFolder, HostOptions, RoomDetails, RunningRoom, requested_logs};
use tokio::task::{JoinHandle, spawn_blocking};
use tokio::time::timeout;

use super::options::RuntimeOptions;
use super::room_process::{self, Orders};
use crate::network::dial::meet;

/// A room takes two seconds for players who are not reading, and as long again for guests.
const TIME_TO_STOP: Duration = Duration::from_secs(10);
const BACK: &str = "You are back in the room that you left running.";

/// A room for everyone, which this window is in charge of. The host reaches it over TLS, like anyone.
pub(super) struct Host {
    pub(super) room: RunningRoom,
    hold: Hold,
    ended: JoinHandle<()>,
    is_leaving: bool,
}

enum Hold {
    Started { _process: Child },
    CameBack { _lock: File },
}

impl Host {
    /// Comes back to a room that was left running, or else starts one.
    pub(super) async fn start(
        options: &RuntimeOptions,
        folder: &DataFolder,
        port: Port,
        class: Option<ClassName>,
    ) -> Result<Self, Failure> {
        let class = class.or(options.hosting.class.clone());
        let hosting = HostOptions { class: class.clone(), ..options.hosting.clone() };
        let RuntimeOptions { data, password, draws, .. } = options.clone();
        let bind = hosting.bind.unwrap_or_default();
        let orders = Orders { data, hosting, port, password, draws };
        if let Some((room, lock)) = take_back(folder, &orders.hosting).await {
            check_options(&room.details, &orders)?;
            return Ok(Self::new(room, Hold::CameBack { _lock: lock }));
        }
        let log = requested_logs().map(|_| folder.open_client_log()).transpose()?;
        let started = spawn_blocking(move || room_process::start(&orders, log)).await??;
        let (room, process) = started.ok_or_else(|| {
            let mut rooms = RunningRoom::all_in(folder).into_iter().map(|room| room.details);
            let holder = rooms.find(|it| it.address.port() == bind.port).map(|it| it.label);
            BusyPort { address: bind.on_this_computer().into(), class, holder }
        })?;
        Ok(Self::new(room, Hold::Started { _process: process }))
    }

    fn new(room: RunningRoom, hold: Hold) -> Self {
        let watched = room.clone();
        let ended = tokio::spawn(async move { watched.ended().await });
        Self { room, hold, ended, is_leaving: false }
    }

    pub(super) fn remote(&self) -> Remote {
        remote_of(&self.room)
    }

    pub(super) fn hosting(&self) -> Hosting {
        let RoomDetails { label, class, link, ssh_command, join_commands, .. } =
            self.room.details.clone();
        Hosting { label, class, link, ssh_command, join_commands }
    }

    pub(super) fn banner(&self) -> Vec<String> {
        let details = &self.room.details;
        let Hold::CameBack { .. } = self.hold else { return details.banner() };
        let mut lines = RoomDetails { is_a_new_class: false, ..details.clone() }.banner();
        lines.push(BACK.to_owned());
        lines
    }

    /// Waits for something else to end the room. It is safe to cancel, and gives whether it was killed.
    pub(super) async fn ended(&mut self) -> bool {
        if !self.ended.is_finished() {
            let _ = (&mut self.ended).await;
        }
        self.room.was_killed()
    }

    pub(super) fn leave_running(&mut self) -> Result<(), Failure> {
        let explain = |cause| format!("The room cannot be left running ({cause}). Check the disk.");
        self.room.leave_running().map_err(explain)?;
        self.is_leaving = true;
        Ok(())
    }

    pub(super) async fn close(self) {
        if !self.is_leaving {
            stop(&self.room).await;
        }
    }
}

/// Says whether the room has stopped.
pub(crate) async fn stop(room: &RunningRoom) -> bool {
    room.ask_to_stop().is_ok() && timeout(TIME_TO_STOP, room.ended()).await.is_ok()
}

/// With no class named, any room will do, and the one that is no class comes first.
async fn take_back(folder: &DataFolder, wanted: &HostOptions) -> Option<(RunningRoom, File)> {
    let class = wanted.class.as_ref().map(ClassName::id);
    let port = wanted.bind.map(|it| it.port).filter(|&port| port != 0);
    let mut rooms = RunningRoom::all_in(folder);
    rooms.sort_by_key(|room| room.details.class.is_some());
    for room in rooms {
        let fits = port.is_none_or(|it| it == room.details.address.port())
            && (class.is_none() || class == room.details.class.as_ref().map(ClassName::id));
        // A home folder may be shared with another computer, whose room this would be.
        let remote = remote_of(&room);
        if fits
            && let Some(lock) = room.take_back()
            && meet(remote.address.clone()).await.is_ok_and(|(met, _)| met == remote)
        {
            return Some((room, lock));
        }
    }
    None
}

/// A host who has typed a password must not think that the room has it.
fn check_options(room: &RoomDetails, orders: &Orders) -> Result<(), String> {
    let mut given = orders.options().into_iter();
    match given.find(|(flag, value)| room.options.get(flag) != Some(value)) {
        Some((flag, _)) => Err(format!(
            "{} is still running, and was not started with that --{flag}. Leave that out to come back to it, or end it with parlor stop.",
            room.label
        )),
        None => Ok(()),
    }
}

fn remote_of(RunningRoom { details, .. }: &RunningRoom) -> Remote {
    let address = Bind::from(details.address).on_this_computer().into();
    Remote { address, fingerprint: details.key.server }
}
