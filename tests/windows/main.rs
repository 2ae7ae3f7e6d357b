//! The programs as built for Windows, under Wine. `.ci/windows` sets that up, and runs these.
#![cfg(target_os = "linux")]

use std::fs;
use std::path::{Path, PathBuf};

use parlor_tests::{Build, OpenSsh, Terminal, TestServer};
use serde_json::{Value, json};
use tempfile::TempDir;

/// It has a script that starts each program under Wine, and a bot.
fn tools() -> PathBuf {
    std::env::var_os("WINEPATH").expect("these tests are run by .ci/windows").into()
}

fn windows() -> Build {
    Build::in_folder(&tools()).expect("both programs are there")
}

/// A folder with a copy of the bot at each of these paths.
fn folder_with(bots: &[&str]) -> TempDir {
    let folder = tempfile::tempdir().expect("there is a temporary folder");
    for bot in bots.iter().map(|bot| folder.path().join(bot)) {
        fs::create_dir_all(bot.with_file_name("")).expect("a folder can be made");
        fs::copy(tools().join("bot.exe"), bot).expect("the bot has been built");
    }
    folder
}

/// Checks that each bot plays as `hold20` does, and gives their names.
#[track_caller]
fn arena(folder: &Path, bots: &[&str]) -> Value {
    let mut client = windows().client();
    client
        .current_dir(folder)
        .args(["arena", "--unconfined", "--json", "--target", "30"])
        .args(bots)
        .arg("hold20");
    client.env("WINEPATH", format!("{};{}", tools().display(), folder.join("path").display()));
    let exit = Terminal::start(&mut client).finish();
    let found: Value = serde_json::from_str(&exit.shows("{").output).expect("the output is JSON");
    assert_eq!(exit.errors, "", "a bot was left out");
    let ranking = found["ranking"].as_array().expect("there is a ranking");
    assert!(ranking.iter().all(|place| place["rank"] == 1), "{found}");
    found["bots"].clone()
}

#[test]
#[ignore = "needs Wine"]
fn windows_and_linux_share_a_table_through_a_kill_of_the_server() {
    let mut server = TestServer::start_from(windows(), windows(), "--draws 10,8,11,11,8,9,8,9");
    let mut ann = server.player("Ann", "twentyone --seats 2");
    let join = format!("join {}", ann.table_code());
    let mut ben = server.player_from(&Build::current(), "Ben", &join);
    ben.types("50");
    ann.types("20\r;10\r;y\r").sees("Ann draws 8: total 18.");
    server.restart();
    ben.types("5;y;n;n");
    ann.types("n\r;n\r").finish().shows("Connected again.\nAnn cashes out $30.00.");
    ben.finish().shows("Ben cashes out");
    server.player("Ann", "history").finish().shows("Welcome to Parlor, Ann.\n1 ");
}

#[test]
#[ignore = "needs Wine"]
fn a_second_window_is_told_of_the_first_and_signing_out_deletes_the_token() {
    let server = TestServer::start_from(windows(), windows(), "");
    let mut first = server.client("lab", "--name Ann");
    first.sees("Choice>");
    server.client("lab", "").finish().shows("Ann is in use in another window");
    first.types("/pin 2468;/sign-out;Ann").finish().shows("You have signed out\nPIN for Ann");
}

#[test]
#[ignore = "needs Wine"]
fn a_solo_game_is_played() {
    let mut client = windows().client();
    client.args("--solo --draws 6,3,4,3,5 --name Ann pig --computer --target 20".split(' '));
    Terminal::start(&mut client).types("r;r;r;r;n").finish().shows("Ann wins 21 to 0.");
}

#[test]
#[ignore = "needs Wine"]
fn arena_expands_a_pattern_and_keeps_backslashes() {
    let folder = folder_with(&["class/ann.exe", "class/ben.exe"]);
    let expanded = arena(folder.path(), &[r"class\*.exe"]);
    assert_eq!(expanded, json!([r"class\ann.exe", r"class\ben.exe", "hold20"]));
    arena(folder.path(), &[r#"class\ann.exe class\ben.exe "class\ann.exe""#]);
}

#[test]
#[ignore = "needs Wine"]
fn a_program_runs_alone_but_several_need_agreeing_to() {
    let folder = folder_with(&["ann.exe", "ben.exe"]);
    let rank = |bots: &[&str]| {
        let mut client = windows().client();
        Terminal::start(client.current_dir(&folder).args(["arena", "--target", "30"]).args(bots))
            .finish()
    };
    rank(&["ann.exe"]).shows("1     ann.exe");
    rank(&["ann.exe", "ben.exe"]).fails_saying("add --unconfined");
}

#[test]
#[ignore = "needs Wine"]
fn python_is_found_as_py_or_else_as_python() {
    for python in ["path/py.exe", "path/python.exe"] {
        let folder = folder_with(&[python, "class/bot.py"]);
        arena(folder.path(), &[r"class\bot.py", r"python3 class\bot.py"]);
    }
}

#[test]
#[ignore = "needs Wine"]
fn a_windows_host_gives_an_ssh_guest_the_full_screen() {
    let server = TestServer::host_from(windows(), "--max-rate 0 --draws 6,5");
    let laptop = OpenSsh::with_key(&server.address, "ed25519");
    let mut ann = laptop.on_a_screen("Ann", "pig --computer --target 10");
    assert!(ann.sees("r roll").has_colour());
    ann.presses("r").sees("Play again?").presses("n").exits_with(0).sees("You won 11 to 0.");
}

#[test]
#[ignore = "needs Wine"]
fn a_room_is_left_running_backed_up_stopped_and_restored() {
    let mut server = TestServer::host_from(windows(), "--draws 6,5");
    let mut ann = server.player("Ann", "pig --computer --target 10");
    ann.sees("Roll or hold?");
    server.process.types("0;l").sees("The room goes on");
    ann.types("r;n").finish().shows("Ann wins");

    server.client_build = windows();
    let backup = server.data_folder("backup.zip");
    let run = |words: &[&str]| server.on_the_host(words.iter().copied()).finish();
    let (saved, stopped) = (run(&["backup", backup.to_str().unwrap()]), run(&["stop"]));
    saved.shows("Saved");
    stopped.shows("Stopped");
    run(&["restore", backup.to_str().unwrap()]).shows("Restored");
    run(&["results", "report", "--csv"]).shows("Ann,");
}
