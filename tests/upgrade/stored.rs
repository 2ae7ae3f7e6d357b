//! Today's programs open what a release's have just stored, and the first release spoils nothing newer.

use std::fs;

use parlor_tests::{Build, Terminal, TestServer};

use crate::builds::{first_release, releases};

/// For each release, its server with its own clients.
fn released_servers() -> impl Iterator<Item = TestServer> {
    releases().map(|release| TestServer::start_from(release.clone(), release, ""))
}

/// Kills the server, so that its last commits are still in SQLite's log, and moves everyone on.
pub(crate) fn upgrade(server: &mut TestServer) {
    (server.server_build, server.client_build) = (Build::current(), Build::current());
    server.restart();
}

#[test]
#[ignore = "needs .ci/build-releases"]
fn a_profile_and_its_token_get_back_the_name_and_the_hand_under_way() {
    for mut server in released_servers() {
        let mut ann = server.player("Ann", "twentyone --seats 1");
        let code = ann.types("20;7").table_code();
        let card = ann.sees("Ann draws ");
        ann.finish();

        upgrade(&mut server);
        server.client("Ann", "").types("stand;n").finish().shows(&format!(
            "Welcome to Parlor, Ann.
             Table {code}: TwentyOne
             Ann bets $7.00.
             Ann draws {card}
             Ann stands on
             Ann cashes out"
        ));
    }
}

#[test]
#[ignore = "needs .ci/build-releases"]
fn the_host_key_a_ban_a_pin_and_a_tournament_still_hold() {
    for mut server in released_servers() {
        server.player("Ben", "tables").finish().shows("Welcome");
        let mut tess = server.client("host", "--name Tess --admin");
        tess.types("/ban Ben;/open-tournament 1000 3").sees("[tournament]");
        let [mut di, mut ed] = ["Di", "Ed"].map(|name| server.player(name, "tournament join"));
        di.sees("You are in the tournament.");
        ed.sees("You are in the tournament.");
        di.types("/pin 2468").sees("Your PIN is set.");
        tess.types("/start-tournament");
        let code = di.table_code();
        drop([tess, di, ed]);
        // A server that made a new key in place of the old one would still admit its own folder's.
        let key = server.data_folder("copy of host.key");
        fs::copy(server.data_folder("host").join("server/host.key"), &key).unwrap();

        upgrade(&mut server);
        let mut tess = server.command(&server.address, "host", "--admin-key");
        Terminal::start(tess.arg(&key)).types("/bans;/tournament;0").finish().shows(
            "Welcome to Parlor, Tess. You have the host's controls
             Banned: Ben.
             Tournament: Pig to 1000, round 1 of 3",
        );
        server.player("Ben", "tables").finish().fails_saying("banned");
        assert_eq!(server.client("lab", "--name Di --pin 2468").table_code(), code);
    }
}

#[test]
#[ignore = "needs .ci/build-releases"]
fn the_first_release_refuses_an_upgraded_room_and_leaves_it_whole() {
    for is_in_one_file in [false, true] {
        // A dealt 21 would end the first round unasked.
        let mut server = TestServer::start_from(first_release(), first_release(), "--draws 5,6");
        upgrade(&mut server);
        server.player("Ann", "twentyone --seats 1 --match").types("7").finish();
        server.process.kill();
        if is_in_one_file {
            server.database().execute_batch("PRAGMA wal_checkpoint(TRUNCATE)").unwrap();
        }
        let files = ["db", "db-wal"].map(|kind| server.database_file().with_extension(kind));
        let contents = || files.each_ref().map(|file| fs::read(file).unwrap_or_default());
        let before = contents();

        let mut older = first_release().server();
        older.args(["--bind", "127.0.0.1:0", "--data"]).arg(server.data_folder("host"));
        Terminal::start(&mut older).exits().fails_saying("is from a newer Parlor");
        assert!(contents() == before, "the files were changed");
        server.restart();
        server.client("Ann", "").finish().shows("Round 1 of 8.\nAnn bets $7.00.");
    }
}

/// Solo games are saved only for a person at a terminal, who cannot type ahead of a question.
#[cfg(unix)]
#[test]
#[ignore = "needs .ci/build-releases"]
fn a_saved_solo_game_goes_on() {
    for release in releases() {
        let data = tempfile::tempdir().unwrap();
        let solo = |build: &Build| {
            let options = ["--solo", "--name", "Ann", "twentyone", "--seats", "1", "--data"];
            Terminal::start_on_tty(build.client().args(options).arg(data.path()))
        };
        let mut before = solo(&release);
        before.sees("Starting money");
        before.types("20").sees("Bet (");
        let card = before.types("7").sees("Ann draws ");
        before.kill();

        let mut after = solo(&Build::current());
        assert_eq!(after.sees("Ann draws "), card);
        after.sees("Another card?");
        after.types("stand").sees("Play again?");
        after.types("n").exits().shows("Ann bets $7.00.\nAnn stands on\nAnn cashes out");
    }
}
