//! Listing, copying and unpacking, within limits, and without what systems and editors leave behind.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use tempfile::TempDir;
use walkdir::WalkDir;
use zip::ZipArchive;

use crate::program::file_name;

const MOST_FILES: usize = 20_000;
const MOST_MIB: u64 = 512;

/// How much more one copy or one zip may write.
struct Budget {
    files: usize,
    bytes: u64,
}

/// In order of name, whatever its letter case.
pub(super) fn entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut all =
        fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    all.retain(|path| !path.file_name().is_some_and(is_clutter));
    all.sort_by_cached_key(|path| (path.to_string_lossy().to_lowercase(), path.clone()));
    Ok(all)
}

/// Every file under `folder`, or just itself if it is one. A link to a folder is not followed.
pub(super) fn files_under(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let walk = WalkDir::new(folder).sort_by_file_name().into_iter();
    let walk = walk.filter_entry(|entry| entry.depth() == 0 || !is_clutter(entry.file_name()));
    walk.flatten().map(walkdir::DirEntry::into_path).filter(|path| path.is_file())
}

/// The names of up to `most` files, as a list in a sentence.
pub(super) fn first_few<'a>(
    files: impl ExactSizeIterator<Item = &'a PathBuf>,
    most: usize,
) -> String {
    let more = if files.len() > most { " and more" } else { "" };
    Vec::from_iter(files.take(most).map(|it| file_name(it).to_string())).join(", ") + more
}

pub(super) fn is_a_zip(path: &Path) -> bool {
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case("zip"))
}

/// Copies files that are under `from` to the same places under a new temporary folder.
pub(super) fn copy(files: impl Iterator<Item = PathBuf>, from: &Path) -> io::Result<TempDir> {
    let (folder, mut budget) = (tempfile::tempdir()?, Budget::new());
    for file in files {
        let place = file.strip_prefix(from).map_err(io::Error::other)?;
        budget.write(File::open(&file)?, &folder.path().join(place))?;
    }
    Ok(folder)
}

/// Every entry becomes a plain file inside the new folder, whatever its name or kind claims.
pub(super) fn unzip(zip: &Path) -> io::Result<TempDir> {
    let (folder, mut budget) = (tempfile::tempdir()?, Budget::new());
    let mut archive = ZipArchive::new(File::open(zip)?)?;
    for number in 0..archive.len() {
        let entry = archive.by_index(number)?;
        // macOS writes UTF-8 and does not say so, and PowerShell writes backslashes.
        let name = match str::from_utf8(entry.name_raw()) {
            Ok(name) => name.replace('\\', "/"),
            Err(_) => entry.name()?.replace('\\', "/"),
        };
        let parts =
            Path::new(&name).components().filter(|part| matches!(part, Component::Normal(_)));
        let place: PathBuf = parts.collect();
        match name.ends_with('/') {
            _ if place.iter().any(is_clutter) => {}
            true => budget.spend(0).and_then(|()| fs::create_dir_all(folder.path().join(place)))?,
            false => budget.write(entry, &folder.path().join(place))?,
        }
    }
    Ok(folder)
}

fn is_clutter(name: &OsStr) -> bool {
    let name = name.to_string_lossy();
    let known =
        ["__MACOSX", "__pycache__", "venv", "obj", "CMakeFiles", "Thumbs.db", "desktop.ini"];
    name.starts_with('.') || known.contains(&&*name)
}

impl Budget {
    fn new() -> Self {
        Self { files: MOST_FILES, bytes: MOST_MIB << 20 }
    }

    fn write(&mut self, contents: impl Read, file: &Path) -> io::Result<()> {
        file.parent().map(fs::create_dir_all).transpose()?;
        let written = io::copy(&mut contents.take(self.bytes + 1), &mut File::create(file)?)?;
        self.spend(written)
    }

    fn spend(&mut self, bytes: u64) -> io::Result<()> {
        let left = self.files.checked_sub(1).zip(self.bytes.checked_sub(bytes));
        let too_much =
            || io::Error::other(format!("it holds over {MOST_MIB} MiB or {MOST_FILES} files"));
        (self.files, self.bytes) = left.ok_or_else(too_much)?;
        Ok(())
    }
}
