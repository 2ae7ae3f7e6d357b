//! Matches, series and queues, which the first release does not have.

use parlor_tests::{Build, TestServer};

use crate::builds::{both_ways_round, first_release};
use crate::stored::upgrade;

#[test]
#[ignore = "needs .ci/build-releases"]
fn an_old_client_is_shown_none_of_them_and_is_told_why_it_cannot_join() {
    let server = TestServer::start("");
    let old = |name, command: &str| server.player_from(&first_release(), name, command).finish();
    let mut tables = [
        ("Ann", "twentyone --match --seats 2"),
        ("Ben", "pig --target 9 --winner-stays"),
        ("Cy", "craps"),
    ]
    .map(|(name, command)| server.player(name, command));
    let [a_match, a_queue, craps] = tables.each_mut().map(|table| table.table_code());
    let listed = old("Di", "tables").output;
    assert_eq!(
        [&a_match, &a_queue, &craps].map(|code| listed.contains(code)),
        [false, false, true]
    );
    for command in
        [format!("join {a_match}"), format!("watch {a_match}"), format!("join {a_queue}")]
    {
        old("Di", &command).fails_saying("Upgrade it, or play in a browser.");
    }

    server.player("Di", &format!("join {a_match}")).types("/leave").exits();
    old("Di", "history").shows("You have no finished games");
    old("Di", "standings").shows("No games count yet.");
}

#[test]
#[ignore = "needs .ci/build-releases"]
fn an_old_server_is_not_asked_for_them() {
    let server = TestServer::start_from(first_release(), Build::current(), "");
    for command in [
        "twentyone --match",
        "pig --target 9 --winner-stays",
        "standings --by matches",
        "tournament list",
    ] {
        server.player("Ann", command).finish().fails_saying("Ask the host to upgrade it.");
    }
}

#[test]
#[ignore = "needs .ci/build-releases"]
fn a_series_is_played_with_an_old_client_which_can_come_back_to_it() {
    for server in both_ways_round("--draws 6,6,6") {
        let mut ann = server.player("Ann", "pig --target 5");
        let join = format!("join {}", ann.table_code());
        let mut ben = server.player_from(&server.server_build, "Ben", &join);
        ann.types("y").sees("Ann wins");
        ben.types("y").sees("Ben wins");
        ann.sees("Ben wins");
        let new = if server.client_build == Build::current() { &mut ann } else { &mut ben };
        new.sees("Series: Ann 1, Ben 1.");
        ann.kill();
        ben.types("y");
        server.player("Ann", "").types("y").sees("-- Game 3 --");
    }
}

#[test]
#[ignore = "needs .ci/build-releases"]
fn a_series_that_began_on_an_old_server_keeps_its_score() {
    let mut server =
        TestServer::start_from(first_release(), first_release(), "--draws 6,1,6,6,6,6");
    let mut ann = server.player("Ann", "pig --target 5");
    let mut ben = server.player("Ben", &format!("join {}", ann.table_code()));
    ann.types("y;y;y");
    ben.types("y;y;y").sees("-- Game 4 --");
    ben.sees("Play again?");
    drop([ann, ben]);

    upgrade(&mut server);
    server.player("Ben", "").sees("Series: Ann 3, Ben 1.");
}
