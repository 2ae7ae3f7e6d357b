//! One student's files: choosing the program among them, and copying them to where it will run.

mod choice;
mod copy;
mod file;
#[cfg(test)]
mod tests;

use std::path::Path;
use std::sync::Arc;

use choice::{Choice, FILES_NAMED};
use file::{File, flatten};
use parlor_protocol::Text;

use crate::download::{Budget, Node};
use crate::program::{Language, Source, Sources, fingerprint, is_a_starter};
use crate::questions::Game;
use crate::remedy::Remedy;
use crate::words::first_few;

const STARTER: &str =
    "It is the starter, unchanged, so it gets the least mark. Change its function decide.";

#[derive(Clone, Debug)]
pub(crate) struct Submission {
    files: Vec<File>,
    /// For a lone file, those beside it that are no one's program. It gets the ones that it names.
    loose: Arc<[Node]>,
}

/// What is known of a bot from its files alone.
#[derive(Clone, Debug, Default)]
pub(crate) struct Origin {
    /// The one that was marked.
    pub(crate) file: Option<Text>,
    pub(crate) notes: Vec<String>,
    pub(crate) is_a_starter: bool,
    /// There was another program for the game, and only its name or its date spoke against it.
    pub(crate) was_chosen_by_name: bool,
    pub(crate) fingerprint: Option<u64>,
}

impl Submission {
    pub(crate) fn new(nodes: Vec<Node>, loose: Arc<[Node]>) -> Self {
        let mut files = Vec::new();
        flatten(nodes, &[], &mut files);
        Self { files, loose }
    }

    /// A source file that is named among others. No other program beside it comes along.
    pub(crate) fn at(path: &Path) -> Self {
        let name = |it: &Path| it.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let folder = Path::new(".").join(path).with_file_name("");
        let beside = folder.read_dir().into_iter().flatten().flatten().map(|it| it.path());
        let loose = beside.filter(|it| Language::of(it).is_none());
        let loose = loose.map(|it| Node::file(name(&it), it)).collect();
        // The person named it, so a link is followed.
        let real = path.canonicalize().unwrap_or(path.to_owned());
        Self::new(vec![Node::file(name(path), real)], loose)
    }

    /// Where its first readable file is stored.
    pub(crate) fn first_file(&self) -> Option<&Path> {
        self.files.iter().flat_map(|it| &it.stored).map(|it| it.path.as_path()).next()
    }

    pub(crate) fn has_a_garbled_name(&self) -> bool {
        self.files.iter().any(|it| it.path().as_str().contains(char::REPLACEMENT_CHARACTER))
    }

    /// Chooses the program for `game`, tells `origin` of that, and puts a copy of everything in `root`.
    pub(crate) fn copy(
        &self,
        game: Game,
        root: &Path,
        origin: &mut Origin,
    ) -> Result<Sources, Remedy> {
        let mut budget = Budget::FOR_A_SUBMISSION;
        let size = self.files.iter().flat_map(|it| &it.stored).map(|it| it.size).sum();
        budget.spend(self.files.len(), size).map_err(Remedy::not_copied)?;
        let candidates = choice::candidates(&self.files);
        if candidates.is_empty() {
            return Err(self.lacks_a_program());
        }
        let choice = choice::choose(&candidates, game)?;
        origin.file = Some(choice.taken.file.path());
        origin.notes.extend(self.notes(&choice));
        origin.was_chosen_by_name = choice.was_by_name;
        let main = choice.taken.source.clone()?;
        let helpers = copy::helpers(&candidates, &choice, &main);
        origin.describe(&main, &helpers, game);
        copy::write(&self.files, &candidates, choice.taken.file, root)
            .map_err(Remedy::not_copied)?;
        copy::write_loose(&self.loose, &main, root).map_err(Remedy::not_copied)?;
        Ok(copy::sources(&main, &helpers, root))
    }

    fn notes(&self, Choice { taken, left, .. }: &Choice) -> Vec<String> {
        let others = left.iter().map(|(it, reason)| format!("{} ({reason})", it.file.path()));
        let choice = format!(
            "Parlor took {}, and not {}.",
            taken.file.path(),
            first_few(others, FILES_NAMED)
        );
        let lost = self.files.iter().filter(|it| !std::ptr::eq(*it, taken.file));
        let lost = lost.filter_map(|it| {
            Some(format!("{} {}, so it is left out.", it.path(), it.stored.as_ref().err()?))
        });
        (!left.is_empty()).then_some(choice).into_iter().chain(lost.take(FILES_NAMED)).collect()
    }

    fn lacks_a_program(&self) -> Remedy {
        let names = first_few(self.files.iter().map(File::path), FILES_NAMED);
        let endings = Language::EXTENSIONS;
        Remedy::new(match &self.files[..] {
            [] => "The program is missing: no file was handed in. Hand it in again.".to_owned(),
            [File { stored: Err(why), .. }] => format!("{names} {why}. Hand it in again."),
            _ => format!(
                "The program is missing: there is only {names}. Hand in a file that ends in {endings}."
            ),
        })
    }
}

impl Origin {
    pub(crate) fn describe(&mut self, main: &Source, helpers: &[&Source], game: Game) {
        let used = Vec::from_iter(helpers.iter().copied().filter(|it| main.uses(&it.path)));
        self.fingerprint = fingerprint(main, &used, game);
        self.is_a_starter = is_a_starter(main, game);
        self.notes.extend(self.is_a_starter.then(|| STARTER.to_owned()));
    }
}
