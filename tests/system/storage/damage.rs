//! A write-ahead log that is damaged while its server is down.

use std::fs;

use parlor_tests::{Direction, Proxy, TestServer};

/// The byte is in the first page of the log, unless so many bytes of it are to be kept.
fn damage_the_log(server: &TestServer, after: usize) -> Vec<u8> {
    let file = server.database_file().with_extension("db-wal");
    let mut log = fs::read(&file).expect("a killed server leaves its log");
    log[after + 100] ^= 1;
    fs::write(file, &log).expect("it can be written");
    log
}

#[test]
fn the_files_are_kept_and_everyone_is_told_once() {
    let mut server = TestServer::start("--draws 3,4");
    server.player("Ann", "craps --seats 1").types("5;n").finish().shows("Ann wins");
    server.player("Ben", "tables").finish();
    server.process.kill();
    let log = damage_the_log(&server, 0);
    server
        .on_the_host(["results", "standings"])
        .finish()
        .fails_saying("are damaged. Host that room");

    server.restart();
    server.process.sees("parlor.db-wal was damaged");
    let lost = "Moves lost: 3. Results lost: 1. Names lost: 2 (Ann, Ben).";
    assert_eq!(server.process.sees(lost), "");
    let kept = server.process.sees("The files as they were found are kept in ");
    assert!(fs::read(format!("{}/parlor.db-wal", kept.trim_end_matches('.'))).unwrap() == log);
    let mut tess = server.client("host", "--name Tess --admin");
    tess.types("/status").finish().shows(&format!("[server]: {lost}\nWarning: {lost}"));
    let ann = server.player("Ann", "").types("/who").finish();
    ann.shows("[server]: The latest saves were damaged");
    assert!(!ann.output.contains("different one"), "the room has kept its key");
    assert!(server.process.kill().errors.contains(lost));

    server.restart();
    server.player("Ann", "tables").finish().shows("Welcome");
    assert!(!server.process.kill().output.contains("damaged"));
}

#[test]
fn the_repeat_of_a_move_that_was_lost_is_not_called_done() {
    let mut server = TestServer::start("--draws 2,3,4,5");
    let proxy = Proxy::to(&server.address);
    let mut ann = server.client_at(&proxy.address, "Ann", "--name Ann twentyone --seats 1");
    ann.types("20").sees("Bet (");
    let sound = server.database_file().with_extension("db-wal").metadata().unwrap().len();
    ann.types("5").sees("Another card?");
    proxy.discard(Direction::ToServer);
    ann.types("hit").sees("hit");
    server.process.kill();
    damage_the_log(&server, sound as usize);
    server.restart();
    proxy.cut();
    proxy.forward_to(&server.address);
    ann.finish().shows("Connected again.\nThat question is no longer open\nBet (you have $20.00)");
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_screen_that_ends_with_its_lost_table_leaves_the_reason_behind() {
    let mut server = TestServer::start("");
    let command = server.command(&server.address, "Ann", "--name Ann craps --seats 1");
    let mut ann = parlor_tests::TerminalEmulator::start(&command);
    ann.sees("Enter bet");
    server.process.kill();
    damage_the_log(&server, 0);
    server.restart();
    ann.exits_with(0).sees("The server has lost table").sees("The latest saves were damaged");
}

#[test]
fn an_older_database_is_never_mixed_with_the_log_that_is_left_beside_it() {
    for is_a_plain_copy in [true, false] {
        let mut server = TestServer::start("--draws 3,4");
        let play = |server: &TestServer, name| {
            server.player(name, "craps --seats 1").types("5;n").finish().shows("Bet");
        };
        let (older, log) =
            (server.data_folder("older"), server.database_file().with_extension("db-wal"));
        play(&server, "Ann");
        if is_a_plain_copy {
            server.on_the_host(["stop"]).finish();
            fs::copy(server.database_file(), &older).unwrap();
            server.restart();
            play(&server, "Ben");
            server.on_the_host(["stop"]).finish();
            server.restart();
        } else {
            server.database().execute("VACUUM INTO ?1", [older.to_str()]).unwrap();
        }
        play(&server, "Cy");
        server.process.kill();
        let left_behind = fs::read(&log).unwrap();
        fs::copy(&older, server.database_file()).unwrap();
        let report = ["results", "report", "--csv"];
        server.on_the_host(report).finish().fails_saying("was replaced by another copy");

        server.restart();
        server.process.sees("parlor.db was replaced by another copy");
        assert!(server.process.sees("The room has opened that copy").ends_with("3. Names: 1."));
        let kept = server.process.sees("The files as they were found are kept in ");
        let kept = fs::read(format!("{}/parlor.db-wal", kept.trim_end_matches('.'))).unwrap();
        assert!(kept == left_behind);
        assert_eq!(server.on_the_host(report).finish().shows("Ann,").output.lines().count(), 2);
        server.restart();
        server.player("Ann", "tables").finish().shows("Welcome");
        assert!(!server.process.kill().output.contains("replaced"));
    }
}

#[test]
fn damage_deep_in_a_large_database_is_found_while_the_room_runs() {
    let mut server = TestServer::start("");
    server.on_the_host(["stop"]).finish();
    let history = "CREATE TABLE history AS WITH RECURSIVE n(i) AS
        (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 3000) SELECT zeroblob(2000) FROM n";
    server.database().execute_batch(history).unwrap();
    let mut file = fs::read(server.database_file()).unwrap();
    file[5 << 20..][..4096].fill(0xFF);
    fs::write(server.database_file(), file).unwrap();

    server.restart();
    let warning = format!("[server]: {} is damaged", server.database_file().display());
    server.client("host", "--name Tess --admin").sees(&warning);
    server.player("Ann", "tables").finish().shows("Welcome");
    let backup = server.data_folder("backup");
    let taken = server.on_the_host(["backup", backup.to_str().unwrap()]).finish();
    taken.fails_saying("No backup was taken.");
    assert!(!backup.exists());
}
