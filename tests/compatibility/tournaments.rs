//! Tournaments that the first release has stored, and those that its client cannot play.

use parlor_tests::{Build, Terminal, TestServer};

use crate::builds::first_release;
use crate::stored::upgrade;

/// Signs Ann and Ben up for Pig to 12, and starts it. Gives them once they sit, the starter first.
fn begin(server: &TestServer, tess: &mut Terminal, rounds: u16) -> [Terminal; 2] {
    tess.types(&format!("/open-tournament 12 {rounds}")).sees("When enough have signed up");
    let mut players = ["Ann", "Ben"].map(|name| server.player(name, "tournament join"));
    players.iter_mut().for_each(|player| _ = player.sees("You are in the tournament."));
    tess.types("/start-tournament");
    if players[0].sees_any(&["Ann rolls", "Ben rolls"]).starts_with("Ben") {
        players.reverse();
    }
    players
}

#[test]
#[ignore = "needs .ci/build-releases"]
fn one_that_was_hidden_is_listed_and_one_that_is_running_is_played_to_its_end() {
    let mut server = TestServer::start_from(first_release(), first_release(), "--draws 6,6");
    let mut tess = server.client("host", "--name Tess --admin");
    let [mut starter, other] = begin(&server, &mut tess, 1);
    starter.types("r").sees("[tournament]: It is over");
    drop([starter, other]);
    let first = server.player("Cy", "tournament --csv").finish().output;
    let [mut starter, mut other] = begin(&server, &mut tess, 2);

    upgrade(&mut server);
    assert_eq!(server.player("Cy", "tournament 1 --csv").finish().output, first);
    let list = server.player("Cy", "tournament list").finish().output;
    assert!(list.contains("Pig to 12, finished after round 1: 2 players, won by"), "{list}");
    starter.types("r").sees("[tournament]: You win.");
    other.sees("[tournament]: Round 2 of 2");
    other.sees("Roll or hold?");
    other.types("r").sees("[tournament]: It is over. First place is shared: Ann, Ben.");
}

#[test]
#[ignore = "needs .ci/build-releases"]
fn an_old_client_is_told_that_it_cannot_play_matches_and_goes_on_working() {
    let mut server = TestServer::start("");
    let mut tess = server.client("host", "--name Tess --admin");
    server.client_build = first_release();
    tess.types("/open-tournament twentyone 3").sees("When enough have signed up");
    server.player("Ann", "tournament join").finish().fails_saying("too old to play. Upgrade it");
    server.player("Ann", "craps --seats 1").types("5;n").finish().shows("Ann leaves.");
}

#[test]
#[ignore = "needs .ci/build-releases"]
fn an_old_client_leaves_the_computer_for_its_game_with_no_loss() {
    let server = TestServer::start_from(Build::current(), first_release(), "--draws 2,2");
    let mut tess = server.client("host", "--name Tess --admin");
    tess.types("/open-tournament 12 1;/tournament join").sees("You are in the tournament.");
    let mut ann = server.player("Ann", "tournament join");
    ann.types("/pig --computer --target 50").sees("Ann rolls 2");
    tess.types("/start-tournament");
    ann.sees("[tournament]: Round 1 of 1: you play Tess. Go to your game within");
    ann.types("/leave").sees("Table ");
    ann.types("/history").sees("You have no finished games");
}
