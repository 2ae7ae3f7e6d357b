//! For the fuzzer in `tests/fuzz`.

use std::collections::BTreeMap;

use super::Download;
use super::budget::MOST_DEPTH;
use super::name::safe_for_a_disk;
use super::sites::gradescope::read_submitters;
use super::tree::{Contents, Node};

/// Takes each line as the path of a file in a download. It panics if a name could leave its folder.
pub fn read_download(listing: &str) {
    let paths =
        Vec::from_iter(listing.lines().map(|line| Vec::from_iter(line.splitn(MOST_DEPTH, '/'))));
    let mut download = Download::default();
    download.add(folder("pig-submissions", paths.iter().map(Vec::as_slice)), None);
    for work in download.submissions {
        let names = work
            .student
            .feedback_prefix
            .into_iter()
            .chain(work.files.into_iter().map(|it| it.name));
        for name in names.chain([work.student.name.to_string()]) {
            let safe = safe_for_a_disk(&name);
            assert!(
                !safe.contains(['/', '\\', ':']) && !safe.trim_matches('.').is_empty(),
                "{safe:?}"
            );
        }
    }
    read_submitters(listing);
}

fn folder<'a>(name: &str, paths: impl Iterator<Item = &'a [&'a str]>) -> Node {
    let mut inside: BTreeMap<&str, Vec<&[&str]>> = BTreeMap::new();
    for (first, rest) in paths.filter_map(<[_]>::split_first) {
        inside.entry(first).or_default().push(rest);
    }
    let child = |(name, paths): (&str, Vec<&'a [&'a str]>)| match paths.concat().is_empty() {
        true => Node { name: name.to_owned(), contents: Contents::Unreadable(String::new()) },
        false => folder(name, paths.into_iter()),
    };
    Node::folder(name.to_owned(), inside.into_iter().map(child).collect())
}

#[test]
fn a_name_that_climbs_out_of_its_folder_is_made_safe() {
    read_download("../..\nAnn_1_assignsubmission_file_..\nc:\\x_2_assignsubmission_file/a.py");
}
