use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;

use crate::storage::private_file::open_private;

pub(in crate::host) const SERVER: &str = "server";
pub(in crate::host) const CLASSES: &str = "classes";

/// The folder for all that Parlor stores. A server, solo games and clients each have a part of it.
///
/// On Windows it is two. A school often puts the roaming one on a share, where SQLite is not safe.
#[derive(Clone, Debug)]
pub struct DataFolder {
    /// It has every new room.
    local: PathBuf,
    /// It has a player's tokens, which should follow them, and any room that is there already.
    roaming: PathBuf,
}

impl DataFolder {
    /// The folder that was asked for, or else the platform's usual one.
    pub fn choose(asked: Option<PathBuf>) -> io::Result<Self> {
        if let Some(folder) = asked {
            return Ok(Self::all_in(folder));
        }
        let no_home = |_| io::Error::other("There is no home folder. Name a folder with --data.");
        let usual = etcetera::base_strategy::choose_native_strategy().map_err(no_home)?;
        // On Windows that is `%LOCALAPPDATA%` itself.
        let local = if cfg!(windows) { usual.cache_dir() } else { usual.data_dir() };
        Ok(Self { local: local.join("parlor"), roaming: usual.data_dir().join("parlor") })
    }

    pub(in crate::host) fn all_in(folder: PathBuf) -> Self {
        Self { local: folder.clone(), roaming: folder }
    }

    /// Where the room that is no class is stored, with the keys that all classes share.
    pub fn server(&self) -> PathBuf {
        self.room(SERVER)
    }

    /// Where solo games are stored.
    pub fn solo(&self) -> PathBuf {
        self.room("solo")
    }

    /// Where the client keeps names and tokens.
    pub fn client(&self) -> PathBuf {
        self.roaming.join("client")
    }

    /// For a log that cannot go to the screen.
    pub fn open_client_log(&self) -> io::Result<File> {
        let path = self.client().join("parlor.log");
        open_private(&path)?;
        File::options().append(true).open(path)
    }

    pub(crate) fn running(&self) -> PathBuf {
        self.local.join("running")
    }

    /// Where new rooms go.
    pub(in crate::host) fn local(&self) -> &Path {
        &self.local
    }

    /// Each folder that may hold rooms, the local one first.
    pub(in crate::host) fn roots(&self) -> impl Iterator<Item = &Path> {
        let roaming = (self.roaming != self.local).then_some(&*self.roaming);
        [&*self.local].into_iter().chain(roaming)
    }

    fn room(&self, name: &str) -> PathBuf {
        let found = self.roots().map(|root| root.join(name)).find(|room| room.exists());
        found.unwrap_or_else(|| self.local.join(name))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::host::data::classes::Class;

    #[tokio::test]
    async fn with_two_folders_new_rooms_are_local_and_those_that_roam_still_open() {
        let scratch = tempfile::tempdir().unwrap();
        let [local, roaming] = ["local", "roaming"].map(|it| scratch.path().join(it));
        let data = DataFolder { local: local.clone(), roaming: roaming.clone() };
        assert!(data.server().starts_with(&local) && data.client().starts_with(&roaming));

        let open = async |data: &DataFolder, name: &str| {
            Class::open(data, name.parse().unwrap()).await.unwrap().0.folder
        };
        let old = open(&DataFolder::all_in(roaming.clone()), "Period 1").await;
        assert_eq!(open(&data, "period 1").await, old);
        assert!(open(&data, "Period 2").await.starts_with(&local));
        assert!(data.server().starts_with(&roaming) && data.solo().starts_with(&local));
        assert_eq!(Class::all_in(&data).len(), 2);
    }
}
