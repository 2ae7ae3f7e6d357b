//! Which programs are run against which.

use std::path::Path;

use parlor_tests::{Build, TestServer};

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

/// For each release, today's server with its clients, and then its server with today's clients.
pub(crate) fn both_ways_round(options: &str) -> impl Iterator<Item = TestServer> {
    let pairs = releases().flat_map(|release| {
        [
            ("Its client, and today's server", Build::current(), release.clone()),
            ("Its server, and today's client", release, Build::current()),
        ]
    });
    pairs.map(move |(description, server, client)| {
        println!("{description}");
        TestServer::start_from(server, client, options)
    })
}
