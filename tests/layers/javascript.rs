//! Finds the imports of the page's scripts. Those in comments are only of types, and are left out.

use regex_lite::Regex;

use crate::import::{Import, Path, Sources, Target};

/// A comment, or else the file after `from`, `import` or `import(`.
const COMMENT_OR_IMPORT: &str =
    r#"(?s)/\*.*?\*/|//[^\n]*|\b(?:from|import)\s*\(?\s*["']([^"'\n]+\.js)["']"#;

pub(crate) fn imports(sources: &Sources) -> Vec<Import> {
    let pattern = Regex::new(COMMENT_OR_IMPORT).expect("the pattern is valid");
    let mut imports = Vec::new();
    for (file, text) in sources {
        let from: Path = file.split('/').map(str::to_owned).collect();
        for written in pattern.captures_iter(text).filter_map(|found| found.get(1)) {
            let line = 1 + text[..written.start()].matches('\n').count();
            let written = written.as_str().to_owned();
            let module = locate(&from, &written);
            assert!(sources.contains_key(&module.join("/")), "{file}:{line}: no file {written}");
            let targets = vec![Target::Internal { module, item: Path::new() }];
            imports.push(Import { file: file.clone(), line, written, from: from.clone(), targets });
        }
    }
    imports
}

/// The file that a relative path names when it is written in the file `from`.
fn locate(from: &[String], relative: &str) -> Path {
    let mut path = from[..from.len() - 1].to_vec();
    for part in relative.split('/') {
        match part {
            "." => {}
            ".." => _ = path.pop(),
            name => path.push(name.to_owned()),
        }
    }
    path
}
