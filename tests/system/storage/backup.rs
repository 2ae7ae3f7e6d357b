//! `parlor backup` and `parlor restore`.

use std::fs;
use std::path::Path;

use parlor_tests::{Exit, TestServer};

use crate::arena::zip_of;

fn run(server: &TestServer, command: &str, file: &Path) -> Exit {
    server.on_the_host([command, file.to_str().expect("it is text")]).finish()
}

fn play(server: &TestServer, name: &str) {
    server.player(name, "craps --seats 1").types("5;n").finish().shows(&format!("{name} wins"));
}

fn students(server: &TestServer, options: &[&str]) -> Vec<String> {
    let report = server.on_the_host([&["results", "report", "--csv"], options].concat()).finish();
    let rows = report.shows("student,").output.lines().skip(1);
    rows.filter_map(|row| Some(row.split_once(',')?.0.to_owned())).collect()
}

#[test]
fn one_file_holds_every_class_as_it_was_and_a_restore_sets_aside_the_rest() {
    let mut server = TestServer::start("--draws 3,4 --class Art");
    play(&server, "Ann");
    server.restart_with("--draws 3,4 --class Maths");
    play(&server, "Ben");
    let file = server.data_folder("monday.zip");
    run(&server, "backup", &file)
        .shows(&format!("Saved {}: the room and its classes (Art, Maths).", file.display()));
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&file.metadata().unwrap()) & 0o777, 0o600);
    run(&server, "backup", &file).fails_saying("exists already");
    play(&server, "Cy");
    run(&server, "restore", &file).fails_saying("A room is running here.");

    server.restart_with("--class Latin");
    server.process.kill();
    let told = "Restored, as of\nNot in the backup, and set aside with the rest: Latin.";
    let restored = run(&server, "restore", &file).shows(told).output.clone();
    server.restart_with("--class Maths");
    assert_eq!(students(&server, &["--class", "Art"]), ["Ann"]);
    assert_eq!(students(&server, &["--class", "Maths"]), ["Ben"]);
    let ben = server.player("Ben", "history").finish();
    assert!(ben.output.contains("Craps") && !ben.output.contains("different one"), "{ben:?}");

    let aside = restored.split("before is in ").nth(1).unwrap().split(". Delete").next().unwrap();
    let mut report = parlor_tests::parlor();
    report.args(["results", "report", "--csv", "--class", "Maths", "--data", aside]);
    parlor_tests::Terminal::start(&mut report).finish().shows("Ben,\nCy,");
}

#[test]
fn a_file_that_is_not_a_sound_backup_changes_nothing() {
    let mut server = TestServer::start("--draws 3,4");
    play(&server, "Ann");
    let (good, bad) = (server.data_folder("good"), server.data_folder("bad"));
    run(&server, "backup", &good).shows("Saved");
    play(&server, "Ben");
    server.process.kill();

    let (good, mut database) = (fs::read(good).unwrap(), fs::read(server.database_file()).unwrap());
    let mut flipped = good.clone();
    flipped[good.len() / 3] ^= 1;
    let zip = |format: &str, name: &str, contents: &[u8]| {
        let manifest = format!(r#"{{"{format}": {{"taken_at": 0, "files": ["{name}"]}}}}"#);
        zip_of([("parlor-backup.json", manifest.as_bytes()), (name, contents)])
    };
    let (sound, damaged, newer) =
        (database.clone(), "is damaged, or is not", "from a newer Parlor");
    database[4096..8192].fill(0xFF);
    for (bytes, reason) in [
        (flipped, damaged),
        (good[..good.len() - 30].to_vec(), damaged),
        (Vec::new(), damaged),
        (zip("v1", "server/parlor.db", &database), damaged),
        (zip("v1", "server/host.key", b"{}"), damaged),
        (zip("v1", "classes/../parlor.db", &sound), damaged),
        (zip("v2", "server/parlor.db", &sound), newer),
    ] {
        fs::write(&bad, bytes).unwrap();
        run(&server, "restore", &bad).fails_saying(reason);
    }
    run(&server, "restore", &server.data_folder("none")).fails_saying("Check its name.");
    assert_eq!(students(&server, &[]), ["Ann", "Ben"]);
    let left = fs::read_dir(server.data_folder("host")).unwrap().map(|it| it.unwrap().file_name());
    assert!(left.into_iter().all(|name| name == "server" || name == "running"));
}

#[test]
fn a_class_is_found_in_a_folder_of_any_name_and_a_copy_is_passed_over() {
    let mut server = TestServer::start("--draws 3,4 --class Art");
    play(&server, "Ann");
    server.on_the_host(["stop"]).finish().shows("Stopped");
    let classes = server.data_folder("host").join("classes");
    let own = fs::read_dir(&classes).unwrap().next().unwrap().unwrap().path();
    let (renamed, copy) = (classes.join("Art 2027"), classes.join("Art copy"));
    fs::rename(own, &renamed).unwrap();
    fs::create_dir(&copy).unwrap();
    for name in ["class.json", "parlor.db"] {
        fs::copy(renamed.join(name), copy.join(name)).unwrap();
    }
    server.restart();
    assert_eq!(server.process.sees("Class: "), "Art");
    play(&server, "Ben");
    assert_eq!(students(&server, &["--class", "art"]), ["Ann", "Ben"]);
    let listed = server.on_the_host(["results"]).finish();
    listed.shows(&format!("{} is a second copy of Art", copy.display()));
    assert_eq!(listed.output.matches("Class Art").count(), 1);
}
