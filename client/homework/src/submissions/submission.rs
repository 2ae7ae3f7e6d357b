//! One student's file, folder or zip, as a temporary copy with a program in it.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io, iter};

use tempfile::TempDir;

use super::files::{self, files_under, first_few, is_a_zip};
use crate::program::{Language, Source, no_room};
use crate::questions::BotGame;
use crate::remedy::Remedy;

/// A file that lies loose in the class's folder could be anyone's data. A larger one is not copied for all.
const LARGEST_LOOSE_FILE: u64 = 1 << 20;
/// If several files could be the program, the one with the first of these names is.
const USUAL_NAMES: [&str; 3] = ["bot", "main", "program"];
/// Enough for a student to know which are meant.
const FILES_NAMED: usize = 3;

#[derive(Clone, Debug)]
pub(crate) struct Submission {
    pub(crate) path: PathBuf,
    /// The files beside it that are no one's program.
    pub(super) loose_files: Arc<[PathBuf]>,
    /// Keeps the class's zip unpacked.
    pub(super) _unpacked: Option<Arc<TempDir>>,
}

pub(crate) struct Copy {
    pub(crate) main: Source,
    /// Those to compile with it.
    pub(crate) others: Vec<Source>,
    /// Where its author would run it from.
    pub(crate) folder: PathBuf,
    /// Dropping it deletes the copy.
    _root: TempDir,
}

impl Submission {
    /// A folder or a zip that is one bot.
    pub(crate) fn alone(path: PathBuf) -> Self {
        Self { path, loose_files: Arc::default(), _unpacked: None }
    }

    pub(crate) fn copy(&self, game: BotGame) -> Result<Copy, Remedy> {
        if is_in_the_wrong_form(&self.path) {
            return Err(Remedy::new(format!(
                "It cannot be run in this form. Save it as plain text, in a file that ends in {}.",
                Language::EXTENSIONS
            )));
        }
        let unreadable = |cause| {
            Remedy::new(format!(
                "Its files cannot be read: {cause}. Hand in only the program and what it uses."
            ))
        };
        let root = self.copy_files().map_err(unreadable)?;
        let all: Vec<PathBuf> = files_under(root.path()).collect();
        let is_own = |file: &&PathBuf| {
            Language::of(file).is_some() && !file.iter().any(|it| it == "node_modules")
        };
        let mut sources: Vec<Source> =
            all.iter().filter(is_own).map(|it| Source::read(it)).collect::<Result<_, _>>()?;
        // An interpreter reads the files themselves, and takes only UTF-8.
        sources.iter_mut().try_for_each(Source::save_as_utf8).map_err(no_room)?;
        let main = sources.swap_remove(choose_main(&sources, &all, game)?);
        let is_included = |it: &Source| main.text.contains(&format!("{}\"", it.name()));
        sources
            .retain(|it| it.language == main.language && !it.could_be_main() && !is_included(it));
        // A project keeps its code in `src`, and its data above that.
        let parent = main.path.parent().unwrap_or(root.path());
        let src =
            parent.ancestors().take_while(|it| *it != root.path()).find(|it| it.ends_with("src"));
        let folder = src.and_then(Path::parent).unwrap_or(parent).to_owned();
        Ok(Copy { main, others: sources, folder, _root: root })
    }

    fn copy_files(&self) -> io::Result<TempDir> {
        let path = &self.path;
        if path.is_dir() {
            // A course site may give each student a folder, with whatever they uploaded in it.
            let has_a_source = files_under(path).any(|it| Language::of(&it).is_some());
            return match files_under(path).find(|it| is_a_zip(it) && !has_a_source) {
                Some(zip) => files::unzip(&zip),
                None => files::copy(files_under(path), path),
            };
        }
        if is_a_zip(path) {
            return files::unzip(path);
        }
        let is_small = |file: &&PathBuf| {
            fs::metadata(file).is_ok_and(|it| it.is_file() && it.len() <= LARGEST_LOOSE_FILE)
        };
        let loose = self.loose_files.iter().filter(is_small).cloned();
        files::copy(iter::once(path.clone()).chain(loose), path.parent().unwrap_or(path))
    }
}

/// A notebook, or such as `bot.py.txt`. Someone has handed it in, so it is not passed over.
pub(super) fn is_in_the_wrong_form(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    let is_a_document = ["txt", "rtf", "docx", "pdf"].iter().any(|&it| extension == it);
    let was_a_source = Language::of(&path.with_extension("")).is_some();
    path.is_file() && (extension == "ipynb" || (is_a_document && was_a_source))
}

/// Gives its place among `sources`.
fn choose_main(sources: &[Source], all: &[PathBuf], game: BotGame) -> Result<usize, Remedy> {
    let mut candidates: Vec<(usize, &Source)> = sources.iter().enumerate().collect();
    if sources.iter().any(Source::could_be_main) {
        candidates.retain(|(_, it)| it.could_be_main());
    }
    if candidates.iter().any(|(_, it)| !it.is_for_another_game(game)) {
        candidates.retain(|(_, it)| !it.is_for_another_game(game));
    }
    let called = |name: &&str| {
        let has_it = |(_, it): &&(usize, &Source)| {
            it.path.file_stem().is_some_and(|it| it.eq_ignore_ascii_case(name))
        };
        Some(Vec::from_iter(candidates.iter().filter(has_it).copied()))
            .filter(|found| !found.is_empty())
    };
    match &USUAL_NAMES.iter().find_map(called).unwrap_or(candidates)[..] {
        [] if all.is_empty() => {
            Err(Remedy::new("The program is missing: the folder is empty. Hand it in again."))
        }
        [] => Err(Remedy::new(format!(
            "The program is missing: there is only {}. Hand in a file that ends in {}.",
            first_few(all.iter(), FILES_NAMED),
            Language::EXTENSIONS
        ))),
        &[(place, _)] => Ok(place),
        several => Err(Remedy::new(format!(
            "It has several programs: {}. Hand in one, or call the right one bot.",
            first_few(several.iter().map(|(_, it)| &it.path), FILES_NAMED)
        ))),
    }
}
