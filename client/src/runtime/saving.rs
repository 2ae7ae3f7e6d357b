//! Saving what a person asked for: whole or not at all, and never over what is there.

use std::fs::{self, File};
use std::io::{self, Cursor, ErrorKind, Write};
use std::path::{Path, PathBuf};

use parlor_core::{Failure, printable};
use parlor_server::workbook;
use parlor_view::Sheet;
use tempfile::NamedTempFile;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

pub(crate) fn write_new(path: &Path, contents: &[u8]) -> Result<(), Failure> {
    let written = draft_beside(path).and_then(|mut draft| {
        draft.as_file_mut().write_all(contents)?;
        Ok(draft.persist_noclobber(path)?)
    });
    written.map(drop).map_err(|cause| explain(path, &cause))
}

/// For a file that will take a while to work out.
pub(crate) fn check_is_new(path: &Path) -> Result<(), Failure> {
    let tried =
        if path.exists() { Err(ErrorKind::AlreadyExists.into()) } else { draft_beside(path) };
    tried.map(drop).map_err(|cause| explain(path, &cause))
}

/// Saves files with plain names in a folder that is new or empty, or in a zip if the name says so.
pub(crate) fn save_files(path: &Path, files: &[(String, String)]) -> Result<(), Failure> {
    if is_a_zip(path) {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (name, text) in files {
            zip.start_file(name, SimpleFileOptions::default())?;
            zip.write_all(text.as_bytes())?;
        }
        return write_new(path, &zip.finish()?.into_inner());
    }
    let written = (|| {
        let draft = tempfile::tempdir_in(folder_of(path)?)?;
        files.iter().try_for_each(|(name, text)| fs::write(draft.path().join(name), text))?;
        // It is only ever removed if it is empty.
        path.exists().then(|| fs::remove_dir(path)).transpose()?;
        fs::rename(&draft, path)
    })();
    written.map_err(|cause| explain(path, &cause))
}

/// For [`save_files`].
pub(crate) fn check_is_new_folder(path: &Path) -> Result<(), Failure> {
    let is_empty = !is_a_zip(path) && path.read_dir().is_ok_and(|mut it| it.next().is_none());
    if is_empty { Ok(()) } else { check_is_new(path) }
}

/// The name says whether it is a workbook or CSV.
pub(crate) fn save_sheet(path: &Path, sheet: &Sheet) -> Result<(), Failure> {
    match is_a_workbook(path) {
        true => write_new(path, &workbook(sheet)?),
        false => write_new(path, sheet.csv_file().as_bytes()),
    }
}

pub(crate) fn is_a_workbook(path: &Path) -> bool {
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case("xlsx"))
}

fn is_a_zip(path: &Path) -> bool {
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case("zip"))
}

/// It has the permissions of any new file, and is deleted unless it is given its real name.
fn draft_beside(path: &Path) -> io::Result<NamedTempFile> {
    tempfile::Builder::new().make_in(folder_of(path)?, |it| File::create_new(it))
}

fn folder_of(path: &Path) -> io::Result<PathBuf> {
    let path = std::path::absolute(path)?;
    Ok(path.parent().unwrap_or(&path).to_owned())
}

fn explain(path: &Path, cause: &io::Error) -> Failure {
    let trouble = match cause.kind() {
        ErrorKind::AlreadyExists => "exists already. Choose another name".to_owned(),
        _ => format!("cannot be written: {cause}. Choose another place"),
    };
    format!("{} {trouble}.", printable(path)).into()
}
