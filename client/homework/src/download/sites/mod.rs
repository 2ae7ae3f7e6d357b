//! How each course site names what it puts in a download.

mod blackboard;
mod canvas;
pub(super) mod gradescope;
mod moodle;

use super::student::{Site, Student};
use super::tree::Node;
use crate::program::Language;

/// Something of one student's, with the files under the names that the student gave them.
pub(super) type Upload = (Student, Vec<Node>);

/// Says whose a file or folder is, if it is named as one site names them.
type Reader<'a> = dyn Fn(&Node) -> Option<Vec<Upload>> + 'a;

/// If `folder` is a site's download, this gives each student's files, and then what else is in it.
pub(super) fn students_in(folder: &Node) -> Option<(Vec<Upload>, Vec<Node>)> {
    let children = folder.children();
    let metadata = children.iter().find(|it| it.name == gradescope::METADATA).and_then(Node::text);
    let submitters = gradescope::read_submitters(&metadata.unwrap_or_default());
    let receipts = blackboard::receipts_in(children);
    let readers: [&Reader; _] = [
        &|it| moodle::upload(it).map(|it| vec![it]),
        &|it| blackboard::upload(it, &receipts).map(|it| vec![it]),
        &|it| gradescope::uploads(it, &submitters),
        &|it| github_classroom(it, &folder.name).map(|it| vec![it]),
        &|it| canvas::upload(it).map(|it| vec![it]),
    ];
    readers.into_iter().find_map(|read| {
        let (mut uploads, mut others) = (Vec::new(), Vec::new());
        for child in children.iter().filter(|it| it.name != gradescope::METADATA) {
            match read(child) {
                Some(own) => uploads.extend(own),
                None => others.push(child),
            }
        }
        // One name can fit by chance, and a teacher may add a file or two.
        let rivals = others.iter().filter(|it| it.has_a_source()).count();
        (uploads.len() > rivals)
            .then(|| (by_student(uploads), others.into_iter().cloned().collect()))
    })
}

fn by_student(mut uploads: Vec<Upload>) -> Vec<Upload> {
    // Canvas gives feedback the name of the upload that it answers, so a source file's suits text best.
    let is_a_source = |it: &Node| Language::of(&it.name).is_some();
    uploads.sort_by_cached_key(|(it, files)| {
        let id = it.id.as_ref().map(ToString::to_string);
        (
            it.name.as_str().to_lowercase(),
            id,
            it.feedback_prefix.is_none(),
            !files.iter().any(is_a_source),
        )
    });
    uploads.dedup_by(|(student, files), (first, all)| {
        let is_the_same = (&student.name, &student.id) == (&first.name, &first.id);
        if is_the_same {
            first.is_late |= student.is_late;
            all.append(files);
        }
        is_the_same
    });
    let under_own_names = |(student, files): Upload| match student.site {
        Some(Site::Canvas) => (student, canvas::without_its_numbers(files)),
        Some(Site::Blackboard) => (student, blackboard::without_a_lone_attempt(files)),
        _ => (student, files),
    };
    uploads.into_iter().map(under_own_names).collect()
}

/// `gh classroom clone` makes `pig-bot-submissions/pig-bot-alee`.
fn github_classroom(node: &Node, folder: &str) -> Option<Upload> {
    let assignment =
        folder.strip_suffix("submissions").filter(|it| it.ends_with('-') && node.is_a_folder())?;
    let username = node.name.strip_prefix(assignment)?;
    Some((Student::at(Site::GitHubClassroom, username, username), node.children().to_vec()))
}

fn renamed(node: &Node, name: &str) -> Node {
    Node { name: name.to_owned(), contents: node.contents.clone() }
}

fn is_a_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|it| it.is_ascii_digit())
}
