//! The manual's links, and its index.

use std::fs;
use std::path::{Path, PathBuf};

use regex_lite::Regex;

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

fn read(page: &Path) -> String {
    fs::read_to_string(page).expect("the page is text")
}

fn pages() -> Vec<PathBuf> {
    let files = fs::read_dir(root().join("docs")).expect("the folder is there").flatten();
    files.map(|it| it.path()).filter(|it| it.extension().is_some_and(|it| it == "md")).collect()
}

/// Each file that the page links to, with any heading in it.
fn links(page: &Path) -> Vec<(PathBuf, Option<String>)> {
    let link = Regex::new(r"\]\(([^):#]*)(?:#([^)]+))?\)").expect("the pattern is valid");
    let target = |found: regex_lite::Captures| {
        let file = if found[1].is_empty() { page.into() } else { page.with_file_name(&found[1]) };
        (file, found.get(2).map(|anchor| anchor.as_str().to_owned()))
    };
    link.captures_iter(&read(page)).map(target).collect()
}

/// As GitHub makes them from the headings.
fn anchors(page: &Path) -> Vec<String> {
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches(['#', ' ']).to_lowercase().replace(' ', "-");
        words.chars().filter(|&it| it.is_alphanumeric() || it == '-').collect()
    };
    read(page).lines().filter(|line| line.starts_with('#')).map(anchor).collect()
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    for page in pages().into_iter().chain(["README.md", "CHANGELOG.md"].map(|it| root().join(it))) {
        for (file, anchor) in links(&page) {
            assert!(file.exists(), "{page:?} links to {file:?}");
            let is_there = anchor.as_ref().is_none_or(|anchor| anchors(&file).contains(anchor));
            assert!(is_there, "{page:?} links to {anchor:?} in {file:?}");
        }
    }
}

#[test]
fn the_readme_lists_every_page() {
    let listed = links(&root().join("README.md"));
    for page in pages() {
        assert!(listed.contains(&(page.clone(), None)), "{page:?}");
    }
}
