//! History, export, `verify` and the standings, through the real programs.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use parlor_tests::{Exit, Terminal, TestServer, parlor};

/// A server on which Ann has played one round of Craps, and the file that she has exported.
fn exported() -> (TestServer, PathBuf) {
    let server = TestServer::start("");
    server.player("Ann", "craps --seats 1").types("5;n").finish();
    let file = server.data_folder("Ann").join("My Game.json");
    export(&server, "Ann", &file).shows("Saved.");
    (server, file)
}

/// Saves game 1 of a player's history.
pub(crate) fn export(server: &TestServer, name: &str, file: &Path) -> Exit {
    let options = format!("--name {name} history 1 --export");
    Terminal::start(server.command(&server.address, name, &options).arg(file)).finish()
}

pub(crate) fn verify(file: &Path) -> Exit {
    Terminal::start(parlor().arg("verify").arg(file)).finish()
}

fn write_and_verify(file: &Path, bytes: impl AsRef<[u8]>) -> Exit {
    fs::write(file, bytes).expect("the folder takes a file");
    verify(file)
}

#[test]
fn a_game_is_listed_and_replayed_as_it_was_played() {
    let server = TestServer::start("--draws 6,3,4,3,5");
    server.player("Ann", "history").finish().shows("You have no finished games here yet.");
    server.player("Ann", "pig --computer --target 20").types("r;r;r;r;n").finish();

    let listed = server.player("Ann", "history").finish().output;
    assert!(listed.contains("against the computer (hold10): won 21 to 0 (rehearsal)"), "{listed}");
    let replayed = server.player("Ann", "history 1").finish();
    replayed.shows("Ann rolls 6: turn total 6.\nAnn rolls 5: turn total 21.\nAnn wins 21 to 0.");
    server.player("Ann", "history 2").finish().fails_saying("You have no game 2");
    server.player("Ben", "history 1").finish().fails_saying("You have no game 1");
}

#[cfg(unix)]
#[test]
fn a_person_takes_a_replay_step_by_step() {
    let server = TestServer::start("--draws 3,4");
    server.player("Ann", "craps --seats 1").types("5;n").finish();
    let mut ann = Terminal::start_on_tty(&mut server.command(&server.address, "Ann", "history 1"));
    ann.sees("Replay (Enter");
    let stopped = ann.types(";x;q").exits();
    stopped.shows("-- Round 1 --\nAnn bets $5.00.\nPress Enter for the next step");
    assert!(!stopped.output.contains("Ann rolls"), "{stopped:?}");
}

#[test]
fn an_export_verifies_however_an_editor_saves_it() {
    let (server, file) = exported();
    let text = fs::read_to_string(&file).unwrap();
    export(&server, "Ann", &file).fails_saying("exists already");

    let compact = serde_json::from_str::<serde_json::Value>(&text).unwrap().to_string();
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let utf16 = |text: &str, unit: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(unit).collect();
    let (little, big) = (u16::to_le_bytes, u16::to_be_bytes);
    let wide: [Vec<u8>; 2] = [utf16(&marked, little), utf16(&marked, big)];
    for bytes in [text, compact, marked].map(String::into_bytes).into_iter().chain(wide) {
        write_and_verify(&file, bytes).shows("Verified: all");
    }
}

#[test]
fn a_bad_file_is_refused_with_its_cause() {
    let (_server, file) = exported();
    let text = fs::read_to_string(&file).unwrap();
    let verify_text = |text: &str| write_and_verify(&file, text);

    verify_text("").fails_saying("is empty");
    verify_text(&text[..text.len() / 2]).fails_saying("is cut off");
    for foreign in ["name,wins\n", "[1, 2]", r#"{"format": "chess", "version": 1}"#, "\0\u{1b}[2J"]
    {
        verify_text(foreign).fails_saying("is not a game that Parlor exported");
    }
    verify_text(&text.replace("\"version\": 1", "\"version\": 2")).fails_saying("Upgrade it");
    verify_text(&text.replace("\"seat\": 0", "\"seat\": 9")).fails_saying("is damaged");
    verify_text(&text.replacen("\"bet\": 500", "\"bet\": 900", 1))
        .fails_saying("the rules do not allow");

    fs::File::create(&file).unwrap().set_len(65 << 20).unwrap();
    verify(&file).fails_saying("too large");
    verify(Path::new("none.json")).fails_saying("cannot be read");
}

#[test]
fn the_documented_python_redoes_each_game() {
    if Command::new("python3").arg("--version").output().is_err() {
        return eprintln!("skipped, since there is no python3");
    }
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/redo_draws.py");
    let games = [
        ("craps --seats 1", "5"),
        ("twentyone --seats 1", "9;5;n"),
        ("pig --computer --target 2", ""),
    ];
    for (game, answers) in games {
        let server = TestServer::start("");
        server.player("Ann", game).types(answers).finish();
        let file = server.data_folder("Ann").join("game.json");
        export(&server, "Ann", &file).shows("Saved.");
        let redone = Terminal::start(Command::new("python3").arg(script).arg(&file)).finish();
        let draws = redone.output.trim().trim_end_matches(" follow from the seed.").to_lowercase();
        verify(&file).shows(&format!("Verified: {draws} follow"));
    }
}

#[test]
fn standings_as_csv_are_all_that_is_printed_and_hold_no_formula() {
    let server = TestServer::start("");
    let mut ann = server.player("=1+1", "pig --target 1000");
    let mut ben = server.player("Ben", &format!("join {}", ann.table_code()));
    ben.sees("Ben sits down");
    ben.types("/leave").exits();
    ann.finish();

    let csv = server.player("Ben", "standings --csv --since 2020-01-01").finish().output;
    let lines: Vec<&str> = csv.lines().collect();
    assert!(lines[0].starts_with("rank,name,pig_wins,pig_ties,pig_losses,"), "{csv}");
    assert!(lines[0].ends_with(",craps_losses,matches_wins,matches_ties,matches_losses"), "{csv}");
    assert_eq!(
        lines[1..],
        ["1,'=1+1,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0", "2,Ben,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0"]
    );
    server.player("Ben", "standings").finish().shows("1     =1+1  1-0-0\n2     Ben   0-0-1");
    server
        .player("Ben", "standings --since 2999-01-01")
        .finish()
        .shows("The date after --since is in the future");
    assert_eq!(server.player("Ben", "standings --since soon").finish().status, Some(2));
}

#[test]
fn since_counts_only_the_later_games() {
    let server = TestServer::start("");
    server.player("Ann", "craps --seats 1").types("1;y;1;y;1;y;1;y;1;n").finish();
    let a_year_ago = "UPDATE results SET at = at - 365 * 86400 WHERE number <= 3";
    server.database().execute(a_year_ago, []).unwrap();
    let games = |options: &str| {
        let csv = server.player("Ann", &format!("standings --csv {options}")).finish().output;
        let counts = csv.lines().nth(1).unwrap().split(',').skip(2);
        counts.map(|count| count.parse::<u32>().unwrap()).sum::<u32>()
    };
    let query = "SELECT date('now', '-30 days')";
    let last_month: String = server.database().query_one(query, [], |row| row.get(0)).unwrap();
    assert_eq!((games(""), games(&format!("--since {last_month}"))), (5, 2));
}

#[test]
fn a_name_given_for_a_look_up_is_not_remembered() {
    let server = TestServer::start("");
    server.player("Tess", "").types("0").finish();
    server.client("Tess", "--name Marks standings").finish().shows("Welcome to Parlor, Marks.");
    server.client("Tess", "standings").finish().shows("Welcome to Parlor, Tess.");
}
