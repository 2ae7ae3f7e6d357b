//! Gradescope.

use std::collections::HashMap;

use super::{Upload, is_a_number};
use crate::download::student::{Site, Student};
use crate::download::tree::Node;

/// The file that says who made each submission.
pub(super) const METADATA: &str = "submission_metadata.yml";

/// Each one's name and student id.
type Members = Vec<(String, String)>;

/// `submission_7` is a folder. Each member of a group gets a row.
pub(super) fn uploads(node: &Node, submitters: &HashMap<String, Members>) -> Option<Vec<Upload>> {
    node.name
        .strip_prefix("submission_")
        .filter(|number| is_a_number(number) && node.is_a_folder())?;
    let unnamed = vec![(node.name.clone(), String::new())];
    let members = submitters.get(&node.name).filter(|it| !it.is_empty()).unwrap_or(&unnamed);
    let upload = |(name, id): &(String, String)| {
        (Student::at(Site::Gradescope, name, id), node.children().to_vec())
    };
    Some(members.iter().map(upload).collect())
}

/// It goes by lines, since Gradescope's file is not always valid YAML.
pub(in crate::download) fn read_submitters(yaml: &str) -> HashMap<String, Members> {
    let unquoted = |value: &str| match value.trim() {
        single if single.starts_with('\'') => single.trim_matches('\'').replace("''", "'"),
        other => other.trim_matches('"').replace("\\\"", "\""),
    };
    let mut all: Vec<(String, Members)> = Vec::new();
    for line in yaml.lines() {
        match (line.split_once(": "), all.last_mut().map(|it| &mut it.1)) {
            _ if line.starts_with("submission_") => {
                all.push((line.trim_end().trim_end_matches(':').to_owned(), Vec::new()))
            }
            // Earlier submissions and test results are indented further.
            (Some(("  - :name", name)), Some(members)) => {
                members.push((unquoted(name), String::new()))
            }
            (Some(("    :sid", id)), Some(members)) => {
                members.last_mut().into_iter().for_each(|it| it.1 = unquoted(id));
            }
            _ => {}
        }
    }
    all.into_iter().collect()
}
