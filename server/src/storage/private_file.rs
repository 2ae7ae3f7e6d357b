//! Files that only their owner can read, since they hold keys and tokens.

use std::fs::{DirBuilder, File};
use std::io::{self, Write};
use std::path::Path;

/// Replaces a file that only its owner can read. A crash leaves the old one or the new one, whole.
pub fn write_private(path: &Path, contents: &[u8]) -> io::Result<()> {
    let folder = create_folder_for(path)?;
    let mut draft = tempfile::NamedTempFile::new_in(folder)?;
    draft.write_all(contents)?;
    sync(draft.as_file())?;
    draft.persist(path)?;
    // The new name is on the disk only once its folder is. Windows cannot open one, nor need to,
    // and a network drive may refuse to sync one.
    let _ = File::open(folder).and_then(|folder| sync(&folder));
    Ok(())
}

/// Waits until a file is on the disk.
pub(crate) fn sync(file: &File) -> io::Result<()> {
    match file.sync_all() {
        // On a home folder over SMB, macOS refuses the full sync that Rust asks for.
        #[cfg(unix)]
        Err(_) if cfg!(target_os = "macos") => Ok(rustix::fs::fsync(file)?),
        synced => synced,
    }
}

fn create_folder_for(file: &Path) -> io::Result<&Path> {
    let folder = file.parent().unwrap_or(Path::new("."));
    create_private_folder(folder).map(|()| folder)
}

/// On Windows a user's data folder is private already.
pub(crate) fn create_private_folder(path: &Path) -> io::Result<()> {
    let mut folder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut folder, 0o700);
    folder.recursive(true).create(path)
}

/// Opens a file that only its owner can read, creating it if need be and changing nothing in it.
pub fn open_private(path: &Path) -> io::Result<File> {
    create_folder_for(path)?;
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create(true).truncate(false).open(path)
}
