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
