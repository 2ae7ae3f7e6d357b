//! What each release stored and said, opened and replayed by this one.
//!
//! `tests/releases` has a folder for each release, which is never changed. Its keys and tokens were
//! made for it, and open nothing else.

mod class;
mod recording;

use std::fs;
use std::io::{Read, Write};
use std::net::TcpStream;
use std::path::{Path, PathBuf};

use parlor_protocol::{Hello, HelloReply, Versions, wire};
use parlor_tests::TestServer;

use crate::forgetting::files_with;
use crate::history::verify;
use crate::identity::token_files;

const RELEASES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/releases");
/// The frame of a ping, which may come at any time.
const PING: &str = "0000000100";
/// The first byte of a tournament's report, which comes unasked and has countdowns.
const REPORT: u8 = 8;

fn releases() -> Vec<PathBuf> {
    let folders = fs::read_dir(RELEASES).expect("the folder is there");
    let releases: Vec<_> = folders.map(|entry| entry.expect("it can be listed").path()).collect();
    assert!(!releases.is_empty());
    releases
}

/// A server and its players, each with a copy of the data folder that they had under `release`.
fn reopen(release: &Path) -> TestServer {
    let mut server = stopped_on_the_data_of(release, "");
    server.restart();
    server
}

fn stopped_on_the_data_of(release: &Path, options: &str) -> TestServer {
    let server = stopped_and_emptied(TestServer::start(options));
    copy(&release.join("computers"), &server.data_folder(""));
    server
}

fn stopped_and_emptied(mut server: TestServer) -> TestServer {
    server.process.kill();
    fs::remove_dir_all(server.data_folder("host")).expect("the fresh data can be removed");
    server
}

fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).expect("a folder can be made");
    for entry in fs::read_dir(from).expect("the folder is there").flatten() {
        let (from, to) = (entry.path(), to.join(entry.file_name()));
        if from.is_dir() {
            copy(&from, &to)
        } else {
            _ = fs::copy(from, to).expect("a file can be copied")
        }
    }
}

#[test]
fn this_release_has_been_recorded() {
    let folder = Path::new(RELEASES).join(env!("CARGO_PKG_VERSION"));
    assert!(releases().contains(&folder), "run the ignored test record_this_release");
}

#[test]
fn a_players_folder_gets_their_name_seat_and_hand_back() {
    for release in releases() {
        let server = reopen(&release);
        let exit = server.client("Ann", "").types("stand").finish();
        exit.shows(
            "Welcome to Parlor, Ann.\nAnn bets $7.00.\nAnother card?\nAnn stands on\nAnn has $",
        );
    }
}

#[test]
fn finished_games_bans_pins_and_the_tournament_are_all_there() {
    for release in releases() {
        let server = reopen(&release);
        let history = server.client("Ann", "history").finish().output;
        assert!(history.contains("Pig to 1000, with Ben: won by forfeit"), "{history}");
        server.client("Ann", "history 1").finish().shows("Ann bets $5.00.\nAnn rolls");
        server.client("Ann", "standings").finish().shows("1     Ann   1-0-0\n2     Ben   0-0-1");
        server.client("Ann", "tournament").finish().shows("Tournament: Pig to 1000, round 1 of 3");
        let mut tess = server.client("host", "--admin");
        assert!(tess.types("/bans").finish().output.contains("Ben"));
        server.client("a wiped computer", "--name Di --pin 2468").sees("Table ");
    }
}

/// Earlier releases let a name have eight tokens at once.
#[test]
fn either_of_two_stored_tokens_opens_a_name_and_the_other_then_does_not() {
    for (release, first) in releases().iter().flat_map(|it| [(it, "Ann"), (it, "phone")]) {
        let mut server = stopped_on_the_data_of(release, "");
        copy(&server.data_folder("Ann"), &server.data_folder("phone"));
        fs::write(&token_files(&server, "phone")[0], "00".repeat(32)).unwrap();
        let hash_of_zeros = "66687aadf862bd776c8fc18b8e9f8e20089714856ee233b3902a591d0d5f2925";
        let insert = "INSERT INTO tokens (hash, player_id) SELECT unhex(?1), id FROM players WHERE name = 'Ann'";
        assert_eq!(server.database().execute(insert, [hash_of_zeros]), Ok(1));
        server.restart();
        server.client(first, "").finish().shows("Welcome to Parlor, Ann.");
        let second = if first == "Ann" { "phone" } else { "Ann" };
        server.client(second, "").finish().shows("Your name has moved");
        server.player("A.nn", "tables").finish().fails_saying("That name is in use");
    }
}

/// 0.1.0 did not count what a player stored, so the upgrade reckons it from their results.
#[test]
fn a_player_who_is_over_the_quota_already_keeps_their_seat_and_games() {
    let mut server = stopped_on_the_data_of(&Path::new(RELEASES).join("0.1.0"), "--player-quota 1");
    let more_results = "INSERT INTO results
        WITH RECURSIVE copies (n) AS (SELECT 1 UNION SELECT n + 1 FROM copies WHERE n < 600)
        SELECT player_id, 1000 + n, at, result, contest, wins, ties, losses FROM results, copies
        WHERE number = 1 AND player_id = (SELECT id FROM players WHERE name = 'Ann')";
    assert_eq!(server.database().execute(more_results, []), Ok(600));
    server.restart();
    let mut ann = server.client("Ann", "");
    ann.types("stand;y").finish().shows("Ann stands on\nYour games fill the 1 MiB");
    server.client("Ann", "history 1").finish().shows("Ann bets $5.00.");
}

#[test]
fn results_are_read_with_no_upgrade_and_a_new_class_takes_the_rooms_key() {
    for release in releases() {
        let mut server = stopped_on_the_data_of(&release, "");
        let before = fs::read(server.database_file()).unwrap();
        server.on_the_host(["results", "standings"]).finish().shows("1     Ann   1-0-0");
        server.on_the_host(["results", "1"]).finish().shows("Tournament: Pig to 1000");
        server.restart_with("--class Period3");
        server.client("host", "--admin tables").finish().shows("Welcome to Period3");
        assert!(fs::read(server.database_file()).unwrap() == before);
        server.restart_with("");
        server.client("Ann", "tables").finish().shows("Welcome to Parlor, Ann.");
    }
}

#[test]
fn a_player_from_then_can_be_forgotten() {
    for release in releases() {
        let server = reopen(&release);
        server.client("host", "--admin").types("/forget Ben").finish().shows("Ben is forgotten.");
        assert!(
            files_with(&server.data_folder("host/server"), &[b"Ben\"".to_vec(), b"Ben ".to_vec()])
                .is_empty()
        );
        let history = server.client("Ann", "history").finish().output;
        assert!(history.contains("with Former player: won by forfeit"), "{history}");
    }
}

#[test]
fn an_exported_game_verifies() {
    for release in releases() {
        verify(&release.join("game.json")).shows("Verified: all");
    }
}

#[test]
fn a_recorded_client_gets_the_very_same_bytes_or_else_is_refused() {
    for release in releases() {
        let server = reopen(&release);
        let mut socket = TcpStream::connect(&server.address).unwrap();
        let recorded = fs::read_to_string(release.join("conversation.txt")).unwrap();
        let mut lines = recorded.lines().filter(|line| !line.starts_with('#')).peekable();
        let hello = hex::decode(&lines.peek().unwrap()[2..]).unwrap();
        if !wire::decode::<Hello>(&hello[4..]).unwrap().versions.include_ours() {
            socket.write_all(&hello).unwrap();
            let reply = wire::decode(&hex::decode(&next_frame(&mut socket)[8..]).unwrap());
            assert_eq!(reply.ok(), Some(HelloReply::Refused(Versions::refusing())));
            continue;
        }
        for line in lines {
            match line.split_once(' ').unwrap() {
                (">", frame) => socket.write_all(&hex::decode(frame).unwrap()).unwrap(),
                (_, frame) => assert_eq!(next_frame(&mut socket), frame),
            }
        }
    }
}

/// The server's next frame that does not depend on the clock, in hexadecimal.
fn next_frame(socket: &mut TcpStream) -> String {
    let mut length = [0; 4];
    socket.read_exact(&mut length).expect("the server says more");
    let mut body = vec![0; u32::from_be_bytes(length) as usize];
    socket.read_exact(&mut body).expect("the frame is whole");
    let frame = hex::encode(length) + &hex::encode(&body);
    if frame == PING || body[0] == REPORT { next_frame(socket) } else { frame }
}
