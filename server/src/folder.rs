use std::fs::{DirBuilder, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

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
        let homeless = |_| io::Error::other("There is no home folder. Name a folder with --data.");
        asked.map_or_else(usual, Ok).map(Self).map_err(homeless)
    }

    /// Where a hosted room is stored.
    pub fn server(&self) -> PathBuf {
        self.0.join("server")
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

/// Replaces a file that only its owner can read. A crash leaves the old one or the new one, whole.
pub fn write_private(path: &Path, contents: &[u8]) -> io::Result<()> {
    let folder = create_folder_for(path)?;
    let mut draft = tempfile::NamedTempFile::new_in(folder)?;
    draft.write_all(contents)?;
    draft.as_file().sync_all()?;
    draft.persist(path)?;
    // The new name is on the disk only once its folder is. Windows cannot open one, nor need to.
    if cfg!(unix) { File::open(folder)?.sync_all() } else { Ok(()) }
}

/// On Windows a user's data folder is private already.
fn create_folder_for(file: &Path) -> io::Result<&Path> {
    let path = file.parent().unwrap_or(Path::new("."));
    let mut folder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut folder, 0o700);
    folder.recursive(true).create(path).map(|()| path)
}

/// Opens a file that only its owner can read, creating it if need be and changing nothing in it.
pub fn open_private(path: &Path) -> io::Result<File> {
    create_folder_for(path)?;
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create(true).truncate(false).open(path)
}
