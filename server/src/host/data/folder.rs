use std::io;
use std::path::PathBuf;

use etcetera::BaseStrategy;

/// The folder for all that Parlor stores. A server, solo games and clients each have a part of it.
#[derive(Clone, Debug)]
pub struct DataFolder(PathBuf);

impl DataFolder {
    /// The folder that was asked for, or else the platform's usual one.
    pub fn choose(asked: Option<PathBuf>) -> io::Result<Self> {
        let usual = || {
            etcetera::base_strategy::choose_native_strategy().map(|it| it.data_dir().join("parlor"))
        };
        let no_home = |_| io::Error::other("There is no home folder. Name a folder with --data.");
        asked.map_or_else(usual, Ok).map(Self).map_err(no_home)
    }

    /// Where the room that is no class is stored, with the keys that all classes share.
    pub fn server(&self) -> PathBuf {
        self.0.join("server")
    }

    pub(crate) fn classes(&self) -> PathBuf {
        self.0.join("classes")
    }

    /// Where solo games are stored.
    pub fn solo(&self) -> PathBuf {
        self.0.join("solo")
    }

    /// Where the client keeps names and tokens.
    pub fn client(&self) -> PathBuf {
        self.0.join("client")
    }
}
