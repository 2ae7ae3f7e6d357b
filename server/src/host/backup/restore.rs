//! Putting a backup in place of a folder's rooms. Nothing there moves until all of it has been checked.

use std::fs::{self, File};
use std::io::{self, BufReader, ErrorKind, Read};
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use jiff::tz::TimeZone;
use zip::ZipArchive;

use super::{FILES, MANIFEST, Manifest, contents};
use crate::host::data::classes::{Class, class_folders};
use crate::host::data::folder::{CLASSES, DataFolder, SERVER};
use crate::host::data::running::RunningRoom;
use crate::host::failure::HostError;
use crate::storage::private_file::{create_private_folder, open_private, sync};
use crate::storage::{self, OpenError};

/// Room for thousands of classes.
const MANIFEST_BYTES: u64 = 1 << 20;

#[derive(Debug, thiserror::Error)]
enum Refused {
    #[error("A room is running here. End it with parlor stop, and try again.")]
    Running,
    #[error("The file cannot be read ({0}). Check its name.")]
    Unreadable(io::Error),
    #[error("It is a folder. Give the one file that parlor backup made.")]
    Folder,
    #[error("The file is damaged, or is not from parlor backup. Try another backup.")]
    Damaged,
    #[error("The backup is from a newer Parlor. Upgrade Parlor, and try again.")]
    Newer,
    #[error("The data folder cannot be written ({0}). Check its permissions and free space.")]
    Unwritable(#[from] io::Error),
}

/// Gives what was done, in lines for the host.
pub fn restore(data: &DataFolder, file: &Path) -> Result<Vec<String>, HostError> {
    Ok(try_to(data, file).map_err(|why| format!("{} was not restored. {why}", file.display()))?)
}

fn try_to(data: &DataFolder, file: &Path) -> Result<Vec<String>, Refused> {
    check_none_runs(data)?;
    if file.is_dir() {
        return Err(Refused::Folder);
    }
    let file = BufReader::new(File::open(file).map_err(Refused::Unreadable)?);
    let mut zip = ZipArchive::new(file).or(Err(Refused::Damaged))?;
    let Manifest::V1 { taken_at, files } = read_manifest(&mut zip)?;
    let taken_at = Timestamp::from_second(taken_at).or(Err(Refused::Damaged))?;

    create_private_folder(data.local())?;
    let draft = tempfile::Builder::new().prefix("restoring-").tempdir_in(data.local())?;
    for name in files {
        unpack(&mut zip, &name, draft.path(), data.local())?;
    }
    let unpacked = DataFolder::all_in(draft.path().into());
    for room in rooms_in(&unpacked) {
        storage::check(&room).map_err(|fault| match fault {
            OpenError::Newer { .. } => Refused::Newer,
            _ => Refused::Damaged,
        })?;
    }
    rooms_in(&unpacked).next().ok_or(Refused::Damaged)?;

    check_none_runs(data)?;
    let later =
        Class::all_in(data).into_iter().filter(|it| Class::find(&unpacked, &it.name).is_none());
    let later = Vec::from_iter(later.map(|class| class.name.to_string()));
    let set_aside = replace(data, draft.path())?;
    let taken_at = taken_at.to_zoned_datetime(TimeZone::system()).strftime("%-d %b %Y at %H:%M");
    let mut lines = vec![format!("Restored, as of {taken_at}: {}.", contents(data))];
    if !later.is_empty() {
        lines
            .push(format!("Not in the backup, and set aside with the rest: {}.", later.join(", ")));
    }
    lines.extend(set_aside.iter().map(|it| {
        format!("What was here before is in {}. Delete that when you are sure.", it.display())
    }));
    lines.push("If you have forgotten a student since then, forget them again.".to_owned());
    Ok(lines)
}

fn rooms_in(data: &DataFolder) -> impl Iterator<Item = PathBuf> {
    class_folders(data).chain([data.server()]).filter(|folder| storage::has_a_room(folder))
}

fn check_none_runs(data: &DataFolder) -> Result<(), Refused> {
    let runs = rooms_in(data).any(|it| storage::is_in_use(&it));
    if runs || !RunningRoom::all_in(data).is_empty() { Err(Refused::Running) } else { Ok(()) }
}

fn read_manifest(zip: &mut ZipArchive<BufReader<File>>) -> Result<Manifest, Refused> {
    let entry = zip.by_name(MANIFEST).or(Err(Refused::Damaged))?.take(MANIFEST_BYTES);
    let json: serde_json::Value = serde_json::from_reader(entry).or(Err(Refused::Damaged))?;
    let why = if json.get("v1").is_some() { Refused::Damaged } else { Refused::Newer };
    serde_json::from_value(json).or(Err(why))
}

/// Only a name that a backup could have is taken, so nothing is written outside `draft`.
fn unpack(
    zip: &mut ZipArchive<BufReader<File>>,
    name: &str,
    draft: &Path,
    owned_like: &Path,
) -> Result<(), Refused> {
    let is_plain = |folder: &str| folder.chars().all(|it| it.is_ascii_alphanumeric() || it == '-');
    match name.split('/').collect::<Vec<_>>()[..] {
        [SERVER, file] if FILES.contains(&file) => {}
        [CLASSES, folder, file] if FILES.contains(&file) && is_plain(folder) => {}
        _ => return Err(Refused::Damaged),
    }
    let (path, mut entry) = (draft.join(name), zip.by_name(name).or(Err(Refused::Damaged))?);
    let mut copy = open_private(&path)?;
    io::copy(&mut entry, &mut copy).map_err(|cause| match cause.kind() {
        // The entry fails its checksum, or cannot be inflated.
        ErrorKind::InvalidData | ErrorKind::InvalidInput | ErrorKind::UnexpectedEof => {
            Refused::Damaged
        }
        _ => Refused::Unwritable(cause),
    })?;
    path.ancestors().take_while(|&it| it != draft).for_each(|it| give_away(it, owned_like));
    Ok(sync(&copy)?)
}

/// Root may be restoring the folder of a service, which has to be able to open it.
/// For anyone else, this fails harmlessly.
#[cfg(unix)]
fn give_away(path: &Path, owned_like: &Path) {
    use std::os::unix::fs::{MetadataExt, chown};
    let _ = owned_like.metadata().and_then(|it| chown(path, Some(it.uid()), Some(it.gid())));
}

#[cfg(not(unix))]
fn give_away(_: &Path, _: &Path) {}

/// Gives where the old rooms have gone. If a move fails, the earlier ones are undone.
fn replace(data: &DataFolder, draft: &Path) -> io::Result<Vec<PathBuf>> {
    let parts_of = |root: &Path| {
        Vec::from_iter([SERVER, CLASSES].into_iter().filter(|part| root.join(part).exists()))
    };
    let today = Timestamp::now().to_zoned_datetime(TimeZone::system());
    let prefix = today.strftime("replaced-%Y-%m-%d-%H%M%S-").to_string();
    let (mut moves, mut set_aside) = (Vec::new(), Vec::new());
    for root in data.roots().filter(|root| !parts_of(root).is_empty()) {
        // It is never deleted here, since it may hold the only copy of a room.
        let aside = tempfile::Builder::new().prefix(&prefix).tempdir_in(root)?.keep();
        moves.extend(parts_of(root).into_iter().map(|it| (root.join(it), aside.join(it))));
        set_aside.push(aside);
    }
    moves.extend(parts_of(draft).into_iter().map(|it| (draft.join(it), data.local().join(it))));
    for (done, (from, to)) in moves.iter().enumerate() {
        fs::rename(from, to).inspect_err(|_| {
            moves[..done].iter().rev().for_each(|(from, to)| _ = fs::rename(to, from));
        })?;
    }
    Ok(set_aside)
}
