//! A class, which holds what 0.1.0 could not store: matches, queues, the filter and guests by ssh.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use parlor_tests::{SshClient, Terminal, TestServer};
use walkdir::WalkDir;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::{releases, stopped_and_emptied};
use crate::history::{export, verify};
use crate::report::figures;
use crate::ssh::code_in;

const OPTIONS: &str = "--class Maths --max-rate 0";
/// Everyone's data folder. Unpacked, its paths would be too long for Git on Windows.
const COMPUTERS: &str = "computers.zip";
const SCREEN: (u16, u16) = (100, 30);

pub(super) async fn record(folder: &Path) {
    fs::create_dir(folder).expect("the release's folder is there");
    let mut server = TestServer::host(OPTIONS);
    server.restart();
    let host_key = server.process.sees("Key for ssh: ");
    play_a_match(&server, &folder.join("match.json"));
    let _queue = form_a_queue(&server);

    let address = &server.address;
    let mut keyed = SshClient::start_with_key(address, "student", "play --name Kim", SCREEN).await;
    keyed.as_mut().expect("a guest is let in").sees("Welcome").await.expect("Kim is in");
    let mut keyless = SshClient::start(address, "student", "play --name Lou", SCREEN).await;
    let keyless = keyless.as_mut().expect("so is one with no key");
    keyless.sees("Welcome").await.expect("Lou is in");
    keyless.presses("/code\r").await.expect("the keys are sent");
    keyless.sees("Rejoin code for").await.expect("Lou is given a code");
    let noted = format!("{host_key}\n{}\n", code_in(&keyless.screen()));
    fs::write(folder.join("ssh.txt"), noted).expect("the file can be written");

    server.process.types("/allow-name Shitala;/forget Noor;y").sees("Noor is forgotten.");
    server.process.types("/open-tournament twentyone 2 3").sees("[tournament]");
    let mut entrants = ["Di", "Ed", "Flo"].map(|name| server.player(name, "tournament join"));
    for entrant in &mut entrants {
        entrant.sees("You are in the tournament");
    }
    server.process.types("/remove-entrant Flo;/start-tournament");
    entrants[0].sees("Round 1 of 3.");
    entrants[0].types("5").sees("Di bets $5.00.");

    // Unlike the room beside it, this one's last commits are left in SQLite's log.
    server.process.kill();
    pack(&server.data_folder(""), &folder.join(COMPUTERS)).expect("the folders can be packed");
}

fn pack(folder: &Path, to: &Path) -> io::Result<()> {
    let mut zip = ZipWriter::new(File::create(to)?);
    for entry in WalkDir::new(folder).sort_by_file_name() {
        let path = entry?.into_path();
        if path.is_file() {
            let name = path.strip_prefix(folder).expect("it was found there");
            zip.start_file_from_path(name, SimpleFileOptions::default())?;
            io::copy(&mut File::open(path)?, &mut zip)?;
        }
    }
    zip.finish()?;
    Ok(())
}

fn play_a_match(server: &TestServer, file: &Path) {
    let mut emma = server.player("Emma", "twentyone --seats 2 --match 1");
    let mut noor = server.player("Noor", &format!("join {}", emma.table_code()));
    emma.types("5;n;n");
    noor.types("5;n;n").finish();
    emma.finish();
    export(server, "Emma", file).shows("Saved.");
}

/// Ann and Ben have played one game, and Cat waits.
fn form_a_queue(server: &TestServer) -> [Terminal; 3] {
    let mut ann = server.player("Ann", "pig --target 1 --winner-stays");
    let join = format!("join {}", ann.table_code());
    let mut ben = server.player("Ben", &join);
    ben.sees("Streak: ");
    let mut cat = server.player("Cat", &join);
    cat.sees("You are number 1 in the queue.");
    [ann, ben, cat]
}

fn classes() -> Vec<PathBuf> {
    let classes: Vec<_> =
        releases().iter().map(|it| it.join("class")).filter(|it| it.exists()).collect();
    assert!(!classes.is_empty());
    classes
}

fn reopen(class: &Path) -> TestServer {
    let mut server = stopped_and_emptied(TestServer::host(OPTIONS));
    let zip = ZipArchive::new(File::open(class.join(COMPUTERS)).expect("the file is there"));
    zip.and_then(|mut zip| zip.extract(server.data_folder(""))).expect("it can be unpacked");
    server.restart();
    server
}

#[test]
fn a_match_with_someone_who_was_forgotten_is_listed_and_verifies() {
    for class in classes() {
        let server = reopen(&class);
        let history = server.client("Emma", "history").finish().output;
        assert!(history.contains("match of 1 round, with Former player: "), "{history}");
        verify(&class.join("match.json")).shows("Verified: all");
    }
}

#[test]
fn a_queue_and_its_streak_are_as_they_were() {
    for class in classes() {
        let server = reopen(&class);
        let mut cat = server.client("Cat", "");
        assert!(cat.sees("Streak: ").ends_with(" has won 1 game."));
        cat.sees("You are number 1 in the queue.");
    }
}

#[test]
fn a_tournament_of_matches_goes_on_without_whoever_was_taken_out() {
    for class in classes() {
        let server = reopen(&class);
        let mut ed = server.client("Ed", "");
        ed.sees("Di bets $5.00.");
        ed.types("10").sees("Ed bets $10.00.");
        let flo = server.client("Flo", "").types("/tournament join").finish();
        flo.shows("The host has taken you out");
    }
}

#[test]
fn the_filter_is_on_and_lets_an_allowed_name_past() {
    for class in classes() {
        let server = reopen(&class);
        server.player("Sh1t", "tables").finish().fails_saying("word filter stops");
        // Today's filter would not stop that name, so the other thing that it gets past shows that it was kept.
        server.client("host", "--name Head --admin").types("/new-names off").finish();
        server.player("Shitala", "tables").finish().shows("Welcome to Maths, Shitala.");
    }
}

#[test]
fn the_report_judges_the_stored_games() {
    for class in classes() {
        let server = reopen(&class);
        let report = ["results", "report", "--class", "Maths", "--csv"];
        let csv = server.on_the_host(report).finish().output;
        let under = |columns| {
            let rows = figures(&csv, columns);
            ["Ann", "Di", "Emma", "Kim"].map(|student| rows[student].trim().to_owned())
        };
        assert_eq!(under("games"), ["1", "0", "1", "0"]);
        assert!(!csv.contains("Former"), "{csv}");
        // Each release is recorded with real dice and cards, so these figures are this one's alone.
        if class.ends_with("0.2.0/class") {
            let expected = ["1 1 0", "1 0 0", "1 0 1 0", "0 0 0"];
            assert_eq!(under("days wins moves best_moves"), expected);
            assert!(csv.contains("At worst, stood on 16."), "{csv}");
        }
    }
}

#[tokio::test]
async fn ssh_has_the_same_host_key_and_knows_a_key_and_a_code() {
    for class in classes() {
        let noted = fs::read_to_string(class.join("ssh.txt")).unwrap();
        let [host_key, code] = noted.lines().collect::<Vec<_>>()[..] else { panic!("{noted}") };
        let mut server = reopen(&class);
        assert_eq!(server.process.sees("Key for ssh: "), host_key);
        let keyed = SshClient::start_with_key(&server.address, "student", "play", SCREEN).await;
        keyed.unwrap().sees("Welcome to Maths, Kim.").await.unwrap();
        let lou = server.player("Lou", &format!("--pin {code} tables")).finish();
        lou.shows("Welcome to Maths, Lou.");
    }
}
