//! Bots as a person names them, and the whole field that those names stand for.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use parlor_protocol::Text;
use parlor_protocol::games::pig::Strategy;
use tempfile::TempDir;

use crate::Failure;
use crate::download::{Download, HandedIn, Student};
use crate::files::file_name;
use crate::program::{CommandLine, Language};
use crate::remedy::Remedy;
use crate::submission::Submission;
use crate::words::first_few;

/// As many as fit on a line or two.
const PASSED_OVER_NAMED: usize = 10;

/// What was typed for a bot, or for a whole class's.
#[derive(Clone, Debug)]
pub struct Bot {
    pub name: Text,
    kind: Kind,
}

#[derive(Clone, Debug)]
enum Kind {
    One(Work),
    FolderOrArchive(PathBuf),
}

#[derive(Clone, Debug)]
pub(crate) enum Work {
    BuiltIn(Strategy),
    Command(CommandLine),
    /// It runs in the current folder, as a command does.
    File(PathBuf),
    /// It runs in a copy of its own files.
    Submission(Submission),
}

/// One row of a ranking.
pub(crate) struct Entrant {
    /// No two students have the same.
    pub(crate) name: Text,
    pub(crate) student: Option<Student>,
    pub(crate) work: Work,
}

/// All who are ranked together.
pub struct Field {
    pub(crate) entrants: Vec<Entrant>,
    /// What a person should know of how it was read.
    pub remarks: Vec<String>,
    /// Dropping it deletes what was unpacked.
    store: TempDir,
}

impl Bot {
    /// Whether it has to be run.
    pub fn is_a_program(&self) -> bool {
        !matches!(self.kind, Kind::One(Work::BuiltIn(_)))
    }

    /// Whether these are likely to be other people's programs, and not just the person's own.
    pub fn are_several(named: &[Self]) -> bool {
        named.iter().any(Self::is_a_folder)
            || named.iter().filter(|it| it.is_a_program()).count() > 1
    }

    /// A short name for it, such as `hold20` or `my_bot`.
    pub fn stem(&self) -> String {
        let file = match &self.kind {
            Kind::One(Work::Command(command)) => command.file(),
            Kind::One(Work::BuiltIn(strategy)) => return strategy.to_string(),
            _ => Path::new(self.name.as_str().trim()),
        };
        file.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    fn is_a_folder(&self) -> bool {
        matches!(self.kind, Kind::FolderOrArchive(_))
    }
}

impl FromStr for Bot {
    type Err = &'static str;

    fn from_str(typed: &str) -> Result<Self, Self::Err> {
        let path = Path::new(typed.trim());
        // With a space in it, a file that is not there may be a command that ends in one.
        let is_a_file = path.is_file() || !typed.trim().contains([' ', '"', '\'']);
        let kind = match typed.parse() {
            Ok(strategy) => Kind::One(Work::BuiltIn(strategy)),
            Err(_) if Download::is_at(path) => Kind::FolderOrArchive(path.to_owned()),
            Err(_) if is_a_file && Language::of(path).is_some() => {
                Kind::One(Work::File(path.to_owned()))
            }
            Err(_) => Kind::One(Work::Command(typed.parse()?)),
        };
        Ok(Self { name: Text::lossy(typed), kind })
    }
}

impl Entrant {
    pub(crate) fn is_a_program(&self) -> bool {
        !matches!(self.work, Work::BuiltIn(_))
    }

    pub(crate) fn has_a_garbled_name(&self) -> bool {
        let in_its_files = matches!(&self.work, Work::Submission(it) if it.has_a_garbled_name());
        in_its_files || self.name.as_str().contains(char::REPLACEMENT_CHARACTER)
    }
}

impl Field {
    /// A folder or an archive stands for all the students in it, unless it `is_one_students`.
    pub fn gather(named: &[Bot], is_one_students: bool) -> Result<Self, Failure> {
        let store = tempfile::tempdir().map_err(Remedy::no_room)?;
        let mut field = Self { entrants: Vec::new(), remarks: Vec::new(), store };
        let folders = named.iter().filter(|it| it.is_a_folder()).count();
        for Bot { name, kind } in named {
            match kind {
                Kind::FolderOrArchive(path) => {
                    let open = if is_one_students { Download::open_as_one } else { Download::open };
                    let download = open(path, field.store.path())?;
                    field.add_download(download, path, folders > 1 && !is_one_students);
                }
                // In the current folder, each could read the others.
                Kind::One(Work::File(path)) if Bot::are_several(named) => {
                    field.add(name, Work::Submission(Submission::at(path)))
                }
                Kind::One(work) => field.add(name, work.clone()),
            }
        }
        let mut uses: HashMap<String, usize> = HashMap::new();
        for entrant in field.entrants.iter_mut().filter(|it| it.student.is_some()) {
            let count = uses.entry(entrant.name.to_string()).and_modify(|it| *it += 1).or_insert(1);
            if *count > 1 {
                entrant.name = Text::lossy(&format!("{} #{count}", entrant.name));
            }
        }
        Ok(field)
    }

    pub fn count(&self) -> usize {
        self.entrants.len()
    }

    pub(crate) fn students(&self) -> impl Iterator<Item = (usize, &Student)> {
        self.entrants.iter().enumerate().filter_map(|(row, it)| Some((row, it.student.as_ref()?)))
    }

    pub(crate) fn students_mut(&mut self) -> impl Iterator<Item = (usize, &mut Student)> {
        self.entrants
            .iter_mut()
            .enumerate()
            .filter_map(|(row, it)| Some((row, it.student.as_mut()?)))
    }

    /// Whether these rows have the very same files, as the members of a group do.
    pub(crate) fn are_one_submission(&self, rows: &[usize]) -> bool {
        let files = |&row: &usize| {
            if let Work::Submission(it) = &self.entrants[row].work { it.first_file() } else { None }
        };
        rows.iter().all(|row| files(row) == files(&rows[0]))
    }

    fn add(&mut self, name: &Text, work: Work) {
        self.entrants.push(Entrant { name: name.clone(), student: None, work });
    }

    /// Two classes may each have an Emma, so among several, a name starts with its folder's.
    fn add_download(&mut self, download: Download, path: &Path, is_one_of_several: bool) {
        if download.may_be_one_students() {
            self.remarks.push(format!(
                "{} is taken as a whole class's. If it is one student's work, add --one-student.",
                file_name(path)
            ));
        }
        if !download.passed_over.is_empty() {
            let names = first_few(&download.passed_over, PASSED_OVER_NAMED);
            self.remarks.push(format!("Passed over, as no program that Parlor runs: {names}."));
        }
        for HandedIn { name, student, files, loose } in download.submissions {
            let name = if is_one_of_several {
                Text::lossy(&path.join(name.as_str()).to_string_lossy())
            } else {
                name
            };
            self.entrants.push(Entrant {
                name,
                student: Some(student),
                work: Work::Submission(Submission::new(files, loose)),
            });
        }
    }
}
