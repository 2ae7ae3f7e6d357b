//! Taking a backup, whether or not the rooms are running.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{self, Path, PathBuf};

use jiff::Timestamp;
use tempfile::NamedTempFile;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::{FILES, MANIFEST, Manifest, contents};
use crate::host::data::classes::{Class, class_folders};
use crate::host::data::folder::{CLASSES, DataFolder, SERVER};
use crate::host::failure::HostError;
use crate::storage::private_file::sync;
use crate::storage::{self, DATABASE, OpenError};

/// Writes the whole file or none, and never replaces one. Gives what is in it, in words.
pub fn back_up(data: &DataFolder, file: &Path) -> Result<String, HostError> {
    let rooms = rooms_in(data);
    if !rooms.iter().any(|(_, folder)| storage::has_a_room(folder)) {
        return Err(
            "No room has been hosted here. If it has another folder, give that with --data.".into(),
        );
    }
    if file.exists() {
        return Err(format!("{} exists already. Choose another name.", file.display()).into());
    }
    write(&rooms, file).map_err(|cause| match cause.downcast_ref() {
        None | Some(OpenError::Unwritable { .. }) => {
            // Only the kind of error is shown, since its full text would name the temporary file.
            let cause = cause
                .downcast_ref()
                .map_or(cause.to_string(), |it: &io::Error| it.kind().to_string());
            format!(
                "Cannot write {} ({cause}). Check its folder, and the free space.",
                file.display()
            )
        }
        Some(unreadable) => format!("No backup was taken. {unreadable}"),
    })?;
    Ok(contents(data))
}

/// Each folder with its name in the backup, which is one that any system can use.
fn rooms_in(data: &DataFolder) -> Vec<(String, PathBuf)> {
    let classes = Class::all_in(data);
    let named = class_folders(data).zip(1..).map(|(folder, number)| {
        let class = classes.iter().find(|class| class.folder == folder);
        let name = class.map_or(format!("other-{number}"), |class| class.name.id().to_string());
        (format!("{CLASSES}/{name}"), folder)
    });
    [(SERVER.to_owned(), data.server())].into_iter().chain(named).collect()
}

fn write(rooms: &[(String, PathBuf)], file: &Path) -> Result<(), HostError> {
    let file = path::absolute(file)?;
    // Only its owner can read such a file.
    let draft_beside = || NamedTempFile::new_in(file.parent().unwrap_or(&file));
    let draft = draft_beside()?;
    let (mut zip, mut files) = (ZipWriter::new(BufWriter::new(draft.as_file())), Vec::new());
    let options = SimpleFileOptions::default().large_file(true).unix_permissions(0o600);
    let options = options.compression_level(Some(1));
    for (room, folder) in rooms {
        for name in FILES.into_iter().filter(|name| folder.join(name).exists()) {
            let snapshot = (name == DATABASE).then(draft_beside).transpose()?;
            let source = match &snapshot {
                Some(copy) => {
                    storage::copy_into(folder, copy.path()).map(|()| copy.path().into())?
                }
                None => folder.join(name),
            };
            zip.start_file(format!("{room}/{name}"), options)?;
            io::copy(&mut File::open(source)?, &mut zip)?;
            files.push(format!("{room}/{name}"));
        }
    }
    zip.start_file(MANIFEST, options)?;
    serde_json::to_writer(
        &mut zip,
        &Manifest::V1 { taken_at: Timestamp::now().as_second(), files },
    )?;
    zip.finish()?.flush()?;
    sync(draft.as_file())?;
    Ok(draft.persist_noclobber(file).map(drop)?)
}
