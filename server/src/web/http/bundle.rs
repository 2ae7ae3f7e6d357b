//! Joins a page's style sheets into one file and its modules into another.
//!
//! A browser learns of a module only from the one that imports it, so left apart they cost a round
//! trip for each link in the chain.

mod modules;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

/// The text of each file, by its path within the page's folder.
pub(crate) type Files = BTreeMap<String, String>;

/// What is wrong in one of the page's files.
#[derive(Debug, thiserror::Error)]
#[error("server/web/{file} cannot be bundled, at `{text}`: {advice}")]
pub(crate) struct BundleError {
    file: String,
    text: String,
    advice: &'static str,
}

impl BundleError {
    fn new(file: &str, text: &str, advice: &'static str) -> Self {
        Self { file: file.to_owned(), text: text.trim().to_owned(), advice }
    }
}

/// What stands before and after a file's path in the line of HTML that loads it.
struct Tag(&'static str, &'static str);

const STYLE_SHEET: Tag = Tag(r#"<link rel="stylesheet" href="/page/"#, r#"">"#);
const MODULE: Tag = Tag(r#"<script type="module" src="/page/"#, r#""></script>"#);

impl Tag {
    fn path_in<'a>(&self, line: &'a str) -> Option<&'a str> {
        line.trim().strip_prefix(self.0)?.strip_suffix(self.1)
    }

    fn loading(&self, path: &str) -> String {
        format!("{}{path}{}", self.0, self.1)
    }
}

/// Gives `NAME.bundle.css`, `NAME.bundle.js`, and a `NAME.html` that loads only those two.
pub(crate) fn bundle(name: &str, files: &Files) -> Result<Files, BundleError> {
    let [page, style, script] =
        ["html", "bundle.css", "bundle.js"].map(|ending| format!("{name}.{ending}"));
    let (mut html, mut sheets, mut entries) = (Vec::new(), Vec::new(), Vec::new());
    for line in files[&page].lines() {
        if let Some(path) = STYLE_SHEET.path_in(line) {
            sheets.push(style_sheet(path, &page, files)?);
        } else if let Some(path) = MODULE.path_in(line) {
            entries.push(path);
        } else if line.contains("stylesheet") || line.contains("<script") {
            return Err(BundleError::new(&page, line, "write it as the others are, on one line"));
        } else {
            if line.trim() == "</head>" {
                html.extend([STYLE_SHEET.loading(&style), MODULE.loading(&script)]);
            }
            html.push(line.to_owned());
        }
    }
    let joined = modules::join(&entries, &page, files)?;
    Ok(Files::from([(page, html.join("\n")), (style, sheets.join("\n")), (script, joined)]))
}

fn style_sheet<'a>(path: &str, page: &str, files: &'a Files) -> Result<&'a str, BundleError> {
    let text = read(path, page, files)?;
    match text.lines().find(|line| line.starts_with("@import")) {
        Some(line) => Err(BundleError::new(path, line, "link that style sheet from the HTML")),
        None => Ok(text),
    }
}

fn read<'a>(path: &str, wanted_by: &str, files: &'a Files) -> Result<&'a str, BundleError> {
    let text = files.get(path).map(String::as_str);
    text.ok_or_else(|| BundleError::new(wanted_by, path, "no such file is served"))
}
