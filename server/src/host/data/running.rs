//! The rooms that are running on a data folder, by which another program finds one or stops it.
//!
//! Each has a folder with these files. A lock lasts only as long as its process, so nothing here
//! depends on a process id, and a room that was killed is never taken for one that runs.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{io, mem, thread};

use tempfile::TempDir;
use tokio::sync::oneshot;

use super::details::RoomDetails;
use super::folder::DataFolder;
use crate::storage::is_locked;
use crate::storage::private_file::{create_private_folder, open_private, write_private};

/// It is written last, so a folder that lacks it is still being made.
const DETAILS: &str = "room.json";
/// The room's process holds its lock.
const ALIVE: &str = "alive";
/// The host has left the room running. A window that comes back holds its lock.
const LEFT: &str = "left";
/// The room is to stop.
const STOP: &str = "stop";

const CHECK_EVERY: Duration = Duration::from_millis(100);

#[derive(Clone, Debug)]
pub struct RunningRoom {
    pub folder: PathBuf,
    pub details: RoomDetails,
}

/// A room's own hold on its folder, which is deleted when this is dropped.
pub(crate) struct Registration {
    folder: TempDir,
    stop: oneshot::Receiver<()>,
}

impl RunningRoom {
    /// It also clears away what killed rooms have left.
    pub fn all_in(data: &DataFolder) -> Vec<Self> {
        let folders = fs::read_dir(data.running()).into_iter().flatten().flatten();
        let rooms = folders.filter_map(|it| Self::read(it.path()).ok());
        let (running, killed): (_, Vec<_>) =
            rooms.partition(|room| is_locked(&room.folder.join(ALIVE)));
        killed.iter().for_each(|room| _ = fs::remove_dir_all(&room.folder));
        running
    }

    pub fn read(folder: PathBuf) -> io::Result<Self> {
        Ok(Self { details: serde_json::from_slice(&fs::read(folder.join(DETAILS))?)?, folder })
    }

    /// From now on the room outlasts the window that started it.
    pub fn leave_running(&self) -> io::Result<()> {
        open_private(&self.folder.join(LEFT)).map(drop)
    }

    pub fn was_left_running(&self) -> bool {
        self.folder.join(LEFT).exists()
    }

    /// A lock that keeps other windows away, if the room was left running and no window has it.
    pub fn take_back(&self) -> Option<File> {
        let left = File::options().write(true).open(self.folder.join(LEFT)).ok()?;
        left.try_lock().is_ok().then_some(left)
    }

    pub fn ask_to_stop(&self) -> io::Result<()> {
        match File::create(self.folder.join(STOP)) {
            Err(cause) if cause.kind() != io::ErrorKind::NotFound => Err(cause),
            _asked_or_gone => Ok(()),
        }
    }

    /// Waits until the room's process has ended.
    pub async fn ended(&self) {
        let Ok(alive) = File::open(self.folder.join(ALIVE)) else { return };
        let (waiting, ended) = oneshot::channel::<()>();
        thread::spawn(move || (alive.lock_shared(), drop(waiting)));
        let _closed = ended.await;
    }

    /// Ask this only once the room has ended. One that stops in good order deletes its folder.
    pub fn was_killed(&self) -> bool {
        self.folder.join(DETAILS).exists()
    }
}

impl Registration {
    pub(crate) fn new(data: &DataFolder, details: &RoomDetails) -> io::Result<Self> {
        let all = data.running();
        create_private_folder(&all)?;
        let folder = tempfile::Builder::new().prefix("room-").tempdir_in(all)?;
        let alive = open_private(&folder.path().join(ALIVE))?;
        alive.lock()?;
        // It has to outlast the database's lock, so only the end of the process lets it go.
        mem::forget(alive);
        write_private(&folder.path().join(DETAILS), &serde_json::to_vec(details)?)?;

        // On a thread, since looking can wait for a network drive.
        let (file, (asked, stop)) = (folder.path().join(STOP), oneshot::channel());
        thread::Builder::new().name("stop".into()).spawn(move || {
            while !asked.is_closed() && !file.exists() {
                thread::sleep(CHECK_EVERY);
            }
        })?;
        Ok(Self { folder, stop })
    }

    pub(crate) fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub(crate) async fn asked_to_stop(&mut self) {
        let _closed = (&mut self.stop).await;
    }
}
