//! The programs of every release, run against today's. They have to be built first:
//!
//! ```sh
//! .ci/build-releases
//! cargo test --workspace --test compatibility -- --ignored
//! ```
//!
//! `releases.txt` has the version and the commit of each release, oldest first.

mod builds;
mod names;
mod new_games;
mod stored;
mod tournaments;
mod wire;

/// Without its entry, a release's clients would pass for today's, and be sent what they cannot decode.
#[test]
fn every_release_has_its_protocol_version_frozen() {
    let releases = include_str!("releases.txt").lines().count();
    let frozen = usize::from(parlor_protocol::version::Version::NEWEST) - 1;
    assert_eq!(frozen, releases, "see protocol/src/version/released.rs");
}
