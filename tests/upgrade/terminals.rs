//! A terminal that has not been upgraded plays if it speaks today's version, and otherwise says why not.

use parlor_tests::{Build, TestServer};

use crate::builds::{first_release, releases};

#[test]
#[ignore = "needs .ci/build-releases"]
fn the_first_releases_terminal_is_told_to_upgrade_or_to_come_another_way() {
    let server = TestServer::start_from(Build::current(), first_release(), "");
    let refused = server.player("Ann", "tables").finish();
    refused.fails_saying("Upgrade the client");
    refused.fails_saying("a browser or ssh");
}

#[test]
#[ignore = "needs .ci/build-releases"]
fn a_later_releases_terminal_plays() {
    for release in releases().skip(1) {
        let server = TestServer::start_from(Build::current(), release, "--draws 6,3,4,3,5");
        let mut ann = server.player("Ann", "pig --computer --target 20");
        ann.types("r;r;r;r;n").finish().shows("Ann wins 21 to 0.\nVerdict for Ann");
    }
}
