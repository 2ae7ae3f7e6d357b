//! A terminal that has not been upgraded says why it cannot play.

use parlor_tests::{Build, TestServer};

use crate::builds::releases;

#[test]
#[ignore = "needs .ci/build-releases"]
fn an_earlier_releases_terminal_is_told_to_upgrade_or_to_come_another_way() {
    for release in releases() {
        let server = TestServer::start_from(Build::current(), release, "");
        let refused = server.player("Ann", "tables").finish();
        refused.fails_saying("Upgrade the client");
        refused.fails_saying("a browser or ssh");
    }
}
