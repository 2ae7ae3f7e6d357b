//! From a folder or a course site's download to one submission for each student.

mod archive;
mod budget;
#[cfg(any(fuzzing, test))]
pub(crate) mod fuzzing;
mod layout;
mod name;
mod sites;
mod student;
mod tree;
mod unpack;

use std::io;
use std::path::Path;
use std::sync::Arc;

use parlor_protocol::Text;

use crate::Failure;
use crate::files::file_name;
use crate::program::Language;
use crate::remedy::{Remedy, is_for_lack_of_room};

pub(crate) use archive::Format;
pub(crate) use budget::Budget;
pub(crate) use name::{Name, safe_for_a_disk};
pub(crate) use student::{Site, Student};
pub(crate) use tree::{Contents, Node, Stored, is_a_program_in_another_form};

/// Many classes' worth. Every pair of them is worked out, so the time grows with the square.
const MOST_STUDENTS: usize = 500;

#[derive(Default)]
pub(crate) struct Download {
    pub(crate) submissions: Vec<HandedIn>,
    /// The files that are no one's.
    pub(crate) passed_over: Vec<Text>,
}

/// All that one student handed in.
pub(crate) struct HandedIn {
    /// Its name in the folder, or the student's on the site.
    pub(crate) name: Text,
    pub(crate) student: Student,
    pub(crate) files: Vec<Node>,
    /// For a lone file, those beside it that are no one's program.
    pub(crate) loose: Arc<[Node]>,
}

impl Download {
    pub(crate) fn is_at(path: &Path) -> bool {
        path.is_dir() || (path.is_file() && Format::of(&path.to_string_lossy()).is_some())
    }

    /// Unpacks into `store`. Nothing is compiled or run yet.
    pub(crate) fn open(path: &Path, store: &Path) -> Result<Self, Failure> {
        let (root, name, mut download) = (read(path, store)?, file_name(path), Self::default());
        let has_a_source = root.has_a_source();
        download.add(root, None);
        let submissions = &download.submissions;
        match submissions.len() {
            _ if !has_a_source && submissions.iter().all(|it| it.student.site.is_none()) => Err(format!(
                "{name} has no program in it. It needs a subfolder, or a file that ends in {}, for each bot.",
                Language::EXTENSIONS
            ).into()),
            ..=MOST_STUDENTS => Ok(download),
            count => Err(format!("{name} has {count} submissions. Mark {MOST_STUDENTS} at most at a time.").into()),
        }
    }

    /// For a folder or an archive that is known to be one student's.
    pub(crate) fn open_as_one(path: &Path, store: &Path) -> Result<Self, Failure> {
        let mut download = Self::default();
        download.add_one(read(path, store)?, None, None, Arc::default());
        Ok(download)
    }

    /// Whether it is taken for a class's, though it has a name in it that one student's own folder would.
    pub(crate) fn may_be_one_students(&self) -> bool {
        self.submissions.len() > 1
            && self.submissions.iter().any(|it| Name::of(it.name.as_str()).is_usual())
    }

    fn add(&mut self, folder: Node, section: Option<&Text>) {
        if let Some((students, others)) = sites::students_in(&folder) {
            for (student, files) in students {
                self.push(
                    HandedIn { name: student.name.clone(), student, files, loose: Arc::default() },
                    section,
                );
            }
            // What a teacher puts beside a site's files is no student's data.
            return self.add_plain(&Node::folder(folder.name, others), section, false);
        }
        match layout::inside_a_wrapper(&folder) {
            Some(inner) => self.add(inner.clone(), section),
            None if section.is_none() && layout::is_one_students(&folder) => {
                self.add_one(folder, None, None, Arc::default())
            }
            None => self.add_plain(&folder, section, true),
        }
    }

    fn add_plain(&mut self, folder: &Node, section: Option<&Text>, shares_data: bool) {
        let children = folder.children();
        let are_rows = layout::rows_in(folder);
        let loose = Vec::from_iter(
            children.iter().zip(&are_rows).filter(|it| !it.1).map(|it| it.0.clone()),
        );
        self.passed_over.extend(loose.iter().map(|it| Text::lossy(&it.name)));
        let is_alone = children.len() == loose.len() + 1;
        let loose = Arc::from(if shares_data { loose } else { Vec::new() });
        for ((child, is_a_row), is_a_section) in
            children.iter().zip(are_rows).zip(layout::sections_in(folder))
        {
            if is_a_section {
                let outer = section.map(|it| format!("{it}/")).unwrap_or_default();
                self.add(child.clone(), Some(&Text::lossy(&(outer + stem(child)))));
            } else if is_a_row {
                // A lone `my_bot.py` says less of whose it is than its folder does.
                let owner = (is_alone && Name::of(&child.name).is_usual()).then_some(&*folder.name);
                self.add_one(child.clone(), owner, section, Arc::clone(&loose));
            }
        }
    }

    fn add_one(
        &mut self,
        node: Node,
        owner: Option<&str>,
        section: Option<&Text>,
        loose: Arc<[Node]>,
    ) {
        let student = Student::named(owner.unwrap_or(stem(&node)));
        let loose = if node.is_a_folder() { Arc::default() } else { loose };
        self.push(
            HandedIn { name: Text::lossy(&node.name), student, files: node.into_files(), loose },
            section,
        );
    }

    fn push(&mut self, mut work: HandedIn, section: Option<&Text>) {
        if let Some(section) = section {
            work.name = Text::lossy(&format!("{section}/{}", work.name));
            work.student.is_late |= section.as_str().eq_ignore_ascii_case("late");
            work.student.section = Some(section.clone());
        }
        self.submissions.push(work);
    }
}

fn read(path: &Path, store: &Path) -> Result<Node, Failure> {
    unpack::read(path, store).map_err(|cause: io::Error| match is_for_lack_of_room(&cause) {
        true => Remedy::no_room(cause).into(),
        false => format!(
            "{} cannot be opened: {cause}. Download it again, or give a part of it.",
            file_name(path)
        )
        .into(),
    })
}

/// A folder may be called `j.smith`, and keeps all of that.
fn stem(node: &Node) -> &str {
    match node.name.rsplit_once('.') {
        Some((stem, _)) if !node.is_a_folder() || Format::of(&node.name).is_some() => {
            stem.trim_end_matches(".tar")
        }
        _ => &node.name,
    }
}
