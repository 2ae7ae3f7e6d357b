//! A folder or a zip of submissions, as a course site gives them.

mod files;
mod submission;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use files::{entries, first_few, is_a_zip};
use submission::is_in_the_wrong_form;

use crate::Failure;
use crate::program::{Language, file_name};

pub(super) use submission::Submission;

/// Many classes' worth. Every pair of them is worked out, so the time grows with the square.
const MOST_SUBMISSIONS: usize = 500;
/// As many as fit on a line or two.
const PASSED_OVER_NAMED: usize = 10;

pub struct Homework {
    pub(super) submissions: Vec<Submission>,
    /// The names of the files that are no one's program, if there are any.
    pub passed_over: Option<String>,
}

impl Homework {
    pub fn is_at(path: &Path) -> bool {
        path.is_dir() || (is_a_zip(path) && path.is_file())
    }

    /// LobbyLookup what is there, in order of name. Nothing is compiled or run yet.
    pub fn open(path: &Path) -> Result<Self, Failure> {
        let explain = |cause| {
            format!(
                "{} cannot be opened: {cause}. Download it again, or unpack it yourself.",
                file_name(path)
            )
        };
        let unpacked = path.is_file().then(|| files::unzip(path)).transpose().map_err(explain)?;
        let mut all = entries(unpacked.as_ref().map_or(path, |it| it.path())).map_err(explain)?;
        // Zipping a folder puts one more around it.
        while let [only] = &all[..]
            && let Ok(inner) = entries(only)
            && (inner.iter().filter(|it| is_a_submission(it)).count() > 1
                || matches!(&inner[..], [it] if it.is_dir()))
        {
            all = inner;
        }
        let (own, loose): (Vec<PathBuf>, Vec<PathBuf>) =
            all.into_iter().partition(|it| is_a_submission(it));
        match own.len() {
            0 => return Err(format!("{} has no program in it. It needs a subfolder, or a file that ends in {}, for each bot.", file_name(path), Language::EXTENSIONS).into()),
            1..=MOST_SUBMISSIONS => {}
            count => return Err(format!("{} has {count} submissions. Mark {MOST_SUBMISSIONS} at most at a time.", file_name(path)).into()),
        }
        let passed_over = (!loose.is_empty()).then(|| first_few(loose.iter(), PASSED_OVER_NAMED));
        let (loose, unpacked) = (Arc::<[PathBuf]>::from(loose), unpacked.map(Arc::new));
        let submission =
            |path| Submission { path, loose_files: loose.clone(), _unpacked: unpacked.clone() };
        Ok(Self { submissions: own.into_iter().map(submission).collect(), passed_over })
    }
}

fn is_a_submission(path: &Path) -> bool {
    path.is_dir() || is_a_zip(path) || Language::of(path).is_some() || is_in_the_wrong_form(path)
}
