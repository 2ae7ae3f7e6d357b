//! Folders and files that a server will not start on, and leaves as they were.

use std::fs;
use std::path::Path;
use std::process::Command;

use parlor_tests::{Terminal, TestServer, parlor_server};

use super::{REST_OF_THE_HAND, ann_in_mid_hand};

/// A server that has stopped, with all that it stored in the one file.
fn stopped_server() -> TestServer {
    let (mut server, _ann) = ann_in_mid_hand("");
    server.process.kill();
    server.database().execute_batch("PRAGMA wal_checkpoint(TRUNCATE)").expect("the file is sound");
    server
}

#[track_caller]
fn check_refused(server: &TestServer, mut command: Command, reason: &str) {
    let files = ["db", "db-wal"].map(|kind| server.database_file().with_extension(kind));
    let contents = || files.each_ref().map(|file| fs::read(file).unwrap_or_default());
    let before = contents();
    command.args(["--bind", "127.0.0.1:0", "--data"]).arg(server.data_folder("host"));
    let mut process = Terminal::start(&mut command);
    assert_eq!(process.next_line(), None, "it should have said {reason:?}");
    process.finish().fails_saying(reason);
    assert!(contents() == before, "the files were changed");
}

fn rewrite(file: &Path, change: impl FnOnce(&mut Vec<u8>)) {
    let mut bytes = fs::read(file).expect("the file is there");
    change(&mut bytes);
    fs::write(file, bytes).expect("the file can be written");
}

#[test]
fn a_second_server() {
    let (server, mut ann) = ann_in_mid_hand("");
    check_refused(&server, parlor_server(), "Another server is using");
    ann.types("y;n;n").finish().shows(REST_OF_THE_HAND);
}

#[test]
fn a_damaged_file() {
    let damages: [fn(&mut Vec<u8>); 3] = [
        |bytes| bytes[..100].fill(0xff),
        |bytes| bytes[4096..].fill(0xff),
        |bytes| *bytes = b"Dear diary".to_vec(),
    ];
    for damage in damages {
        let server = stopped_server();
        rewrite(&server.database_file(), damage);
        check_refused(&server, parlor_server(), "is damaged");
    }
}

#[test]
fn a_file_cut_short() {
    let server = stopped_server();
    let whole = fs::read(server.database_file()).unwrap();
    for length in [whole.len() - 1, whole.len() / 2, 4096, 100, 1] {
        fs::write(server.database_file(), &whole[..length]).unwrap();
        check_refused(&server, parlor_server(), "is damaged");
    }
}

#[test]
fn a_log_without_its_database() {
    let (mut server, _ann) = ann_in_mid_hand("");
    server.process.kill();
    rewrite(&server.database_file(), Vec::clear);
    check_refused(&server, parlor_server(), "is damaged");
    fs::remove_file(server.database_file()).unwrap();
    check_refused(&server, parlor_server(), "is damaged");
}

#[test]
fn another_programs_database() {
    for contents in [
        "CREATE TABLE recipes (name)",
        "CREATE TABLE recipes (name); PRAGMA user_version = 99",
        "PRAGMA application_id = 7",
    ] {
        let server = stopped_server();
        fs::remove_file(server.database_file()).unwrap();
        server.database().execute_batch(contents).unwrap();
        check_refused(&server, parlor_server(), "another program's database");
    }
}

#[test]
fn a_newer_format() {
    let server = stopped_server();
    server.database().execute_batch("PRAGMA user_version = 99").unwrap();
    check_refused(&server, parlor_server(), "from a newer Parlor");
}

#[cfg(unix)]
#[test]
fn a_read_only_folder() {
    use std::os::unix::fs::MetadataExt;
    use std::os::unix::process::CommandExt;

    const NOBODY: u32 = 65534;
    let run = |command: &mut Command| assert!(command.status().unwrap().success());
    let server = stopped_server();
    let mut command = parlor_server();
    // Root ignores permissions, so it runs the server as someone else, from where they can reach it.
    if fs::metadata(server.database_file()).unwrap().uid() == 0 {
        run(Command::new("cp").arg(command.get_program()).arg(server.data_folder("program")));
        command = Command::new(server.data_folder("program"));
        command.uid(NOBODY);
    }
    let chmod = |mode| run(Command::new("chmod").args(["-R", mode]).arg(server.data_folder("")));
    chmod("a=rX");
    check_refused(&server, command, "Cannot write to");
    chmod("u+w");
}
