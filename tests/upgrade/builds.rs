//! The programs of each release.

use std::path::Path;

use parlor_tests::Build;

/// Each release's programs. It prints each version in turn, so that a failure says which it was.
pub(crate) fn releases() -> impl Iterator<Item = Build> {
    const RELEASES: &str = include_str!("releases.txt");
    const { assert!(!RELEASES.is_empty(), "with no release, every test would pass") };
    RELEASES.lines().map(|line| {
        let (version, _commit) = line.split_once(' ').expect("a line has a version and a commit");
        println!("Release {version}");
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).with_file_name("releases");
        Build::in_folder(&folder.join(version).join("bin"))
            .unwrap_or_else(|| panic!("{version} is not built. Run .ci/build-releases."))
    })
}

pub(crate) fn first_release() -> Build {
    releases().next().expect("there is a release")
}
