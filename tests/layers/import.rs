//! What the readers of source text hand to the checks, and what the checks hand back.

use std::collections::BTreeMap;
use std::fmt;

/// The text of each file in a folder, by its path from there, with `/` between the parts.
pub(crate) type Sources = BTreeMap<String, String>;

/// The names on the way to something, outermost first.
pub(crate) type Path = Vec<String>;

/// One mention, in one module, of something that may be outside it.
pub(crate) struct Import {
    pub(crate) file: String,
    pub(crate) line: usize,
    /// As it stands in the source.
    pub(crate) written: String,
    /// The module that it stands in. The root's path is empty.
    pub(crate) from: Path,
    /// What it names, and then what each re-export on the way stands for.
    pub(crate) targets: Vec<Target>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Target {
    /// A module of the same crate or page. `item` is what is named in it, and may be empty.
    Internal { module: Path, item: Path },
    /// Something in another crate, whose name comes first.
    External(Path),
}

/// An import that breaks a rule.
pub(crate) struct Violation<'a> {
    pub(crate) import: &'a Import,
    pub(crate) rule: String,
}

impl Import {
    /// The modules of its own crate or page that it leads to or through.
    pub(crate) fn modules(&self) -> impl Iterator<Item = &Path> {
        self.targets.iter().filter_map(|target| match target {
            Target::Internal { module, .. } => Some(module),
            Target::External(_) => None,
        })
    }
}

impl Target {
    /// Its whole path, which starts with `crate` or with another crate's name.
    pub(crate) fn path(&self) -> Path {
        match self {
            Self::Internal { module, item } => [&["crate".to_owned()], &module[..], item].concat(),
            Self::External(path) => path.clone(),
        }
    }
}

impl fmt::Display for Violation<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Import { file, line, written, .. } = self.import;
        write!(f, "{file}:{line} imports {written}, but {}", self.rule)
    }
}

/// Made-up files, for the tests of the checks.
pub(crate) fn sources(files: &[(&str, &str)]) -> Sources {
    files.iter().map(|&(name, text)| (name.to_owned(), text.to_owned())).collect()
}
