//! Joins JavaScript modules into one. Each becomes a block, so its own names stay its own:
//!
//! ```text
//! import { $ } from "./dom.js";        {
//! export const sheet = $("sheet");     const { $ } = __exports["dom.js"];
//!                                      const sheet = $("sheet");
//!                                      __exports["overlay.js"] = { sheet };
//!                                      }
//! ```
//!
//! This is no parser. It relies on the formatter, which starts each top-level statement at the
//! margin, and it refuses every form of `import` and `export` that a block would get wrong.

use std::collections::BTreeMap;

use super::{BundleError, Files, read};

const HOW_TO_IMPORT: &str =
    r#"write `import { a, b as c } from "./file.js";` or `import "./file.js";`"#;
const HOW_TO_EXPORT: &str =
    "put `export` before a `const` of one name, a `function`, an `async function` or a `class`";

/// The modules that `page` loads and all that they import, in the order in which a browser runs them.
pub(super) fn join(entries: &[&str], page: &str, files: &Files) -> Result<String, BundleError> {
    let script = "const __exports = {};\n".to_owned();
    let mut joiner = Joiner { files, modules: BTreeMap::new(), script };
    for entry in entries {
        joiner.add(entry, page)?;
    }
    Ok(joiner.script)
}

struct Joiner<'a> {
    files: &'a Files,
    modules: BTreeMap<String, Module<'a>>,
    script: String,
}

enum Module<'a> {
    AwaitingImports,
    Joined { exports: Vec<&'a str> },
}

impl<'a> Joiner<'a> {
    /// Adds a module after its imports, unless it is there already, and gives the names it exports.
    fn add(&mut self, path: &str, importer: &str) -> Result<Vec<&'a str>, BundleError> {
        match self.modules.get(path) {
            Some(Module::Joined { exports }) => return Ok(exports.clone()),
            Some(Module::AwaitingImports) => {
                return Err(BundleError::new(importer, path, "the two import each other"));
            }
            None => self.modules.insert(path.to_owned(), Module::AwaitingImports),
        };
        let mut rest = read(path, importer, self.files)?;
        if let Some(found) = import_expression(rest) {
            return Err(BundleError::new(path, found, HOW_TO_IMPORT));
        }
        let (mut body, mut exports) = (String::new(), Vec::new());
        while let Some(line) = rest.split_inclusive('\n').next() {
            let refuse = |advice| BundleError::new(path, line, advice);
            let mut taken = line;
            match first_word(line) {
                "import" => {
                    // A long list of names takes several lines.
                    taken = rest.split_inclusive(';').next().unwrap_or(rest);
                    body += &self.import(taken, path)?;
                }
                "export" => {
                    let declaration = line["export".len()..].trim_start();
                    exports.push(declared_name(declaration).ok_or_else(|| refuse(HOW_TO_EXPORT))?);
                    body += declaration;
                }
                "var" => return Err(refuse("use `let`, which stays inside its block")),
                _ if is_jsdoc(line) => {}
                _ => body += line,
            }
            rest = &rest[taken.len()..];
        }
        let names = exports.join(", ");
        self.script += &format!("{{ // {path}\n{body}\n__exports[{path:?}] = {{ {names} }};\n}}\n");
        self.modules.insert(path.to_owned(), Module::Joined { exports: exports.clone() });
        Ok(exports)
    }

    /// Adds the module that `statement` imports, and gives what takes the statement's place.
    fn import(&mut self, statement: &str, importer: &str) -> Result<String, BundleError> {
        let refuse = |advice| BundleError::new(importer, statement, advice);
        let (names, link) = parse_import(statement).ok_or_else(|| refuse(HOW_TO_IMPORT))?;
        let path = resolve(importer, link).ok_or_else(|| refuse(HOW_TO_IMPORT))?;
        let exports = self.add(&path, importer)?;
        if !names.iter().all(|name| exports.contains(&first_word(name))) {
            return Err(refuse("that file does not export all of those names"));
        }
        let names = names.join(", ").replace(" as ", ": ");
        Ok(format!("const {{ {names} }} = __exports[{path:?}];"))
    }
}

/// The names between the braces, and the link to the file.
fn parse_import(statement: &str) -> Option<(Vec<&str>, &str)> {
    let (clause, link) = statement.strip_suffix("\";")?.split_once('"')?;
    let names = match clause {
        "import " => "",
        _ => clause.strip_prefix("import {")?.strip_suffix("} from ")?,
    };
    Some((names.split(',').map(str::trim).filter(|name| !name.is_empty()).collect(), link))
}

/// Nothing for a `let`, since an importer gets a copy and would not see it change.
fn declared_name(declaration: &str) -> Option<&str> {
    let keywords = ["const ", "function ", "async function ", "class "];
    let rest = keywords.iter().find_map(|keyword| declaration.strip_prefix(keyword))?;
    Some(first_word(rest)).filter(|name| !name.is_empty())
}

/// The first `import(…)` or `import.meta` outside a comment. JSDoc names types with the former.
fn import_expression(source: &str) -> Option<&str> {
    let is_in_comment = |at: usize| source[..at].rfind("/*") > source[..at].rfind("*/");
    let mut found = source.match_indices("import(").chain(source.match_indices("import.meta"));
    found.find(|&(at, _)| !is_in_comment(at)).map(|(_, text)| text)
}

/// Whether the line is a `/** … */` and no more. They would add a seventh to a first visit.
fn is_jsdoc(line: &str) -> bool {
    line.trim().split_once("*/").is_some_and(|(it, rest)| it.starts_with("/**") && rest.is_empty())
}

fn first_word(text: &str) -> &str {
    let is_in_name = |it: char| it.is_alphanumeric() || it == '_' || it == '$';
    &text[..text.find(|it| !is_in_name(it)).unwrap_or(text.len())]
}

/// The file that `link` names from the file at `from`, if it is relative and stays in the folder.
fn resolve(from: &str, link: &str) -> Option<String> {
    if !link.starts_with("./") && !link.starts_with("../") {
        return None;
    }
    let mut path: Vec<&str> = from.split('/').collect();
    path.pop();
    for part in link.split('/') {
        match part {
            "." => {}
            ".." => _ = path.pop()?,
            name => path.push(name),
        }
    }
    Some(path.join("/"))
}
