//! Storage that goes wrong under a running room.

use super::{REST_OF_THE_HAND, ann_in_mid_hand};

/// A limit on the size of the server's files fails its writes as a full disk does.
#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_pauses_play_until_there_is_room() {
    use parlor_tests::{Terminal, parlor_server};
    use rlimit::{Resource, prlimit};

    let (mut server, mut ann) = ann_in_mid_hand("");
    server.process.kill();
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", r#"trap "" XFSZ; exec "$0" "$@""#]).arg(parlor_server().get_program());
    shell.args(["--bind", &server.address, "--data"]).arg(server.data_folder("host"));
    server.process = Terminal::start(&mut shell);
    ann.sees("Connected again.");
    let mut tess = server.client("host", "--name Tess --admin");
    tess.sees("Welcome");
    let (usual, most) = Resource::FSIZE.get().unwrap();
    let pid = server.process.id().cast_signed();
    let limit_files_to = |size| prlimit(pid, Resource::FSIZE, Some((size, most)), None).unwrap();

    limit_files_to(0);
    ann.types("y").sees("The server cannot save, so play is paused.");
    ann.sees("The server could not save that, so it did not count.");
    server.player("Ben", "tables").finish().fails_saying("could not save");
    tess.sees("[server]: Play has stopped, since the server cannot save.");
    tess.types("/forget Ann").sees("The server could not save that. Make room on its disk");
    limit_files_to(usual);
    ann.sees("The server can save again.");

    let ann = ann.types("y;n;n").finish();
    ann.shows(&format!("The server can save again.\n{REST_OF_THE_HAND}"));
    assert_eq!(ann.output.matches("Ann draws 6").count(), 1);
}

#[test]
fn a_table_that_cannot_be_saved_holds_up_no_other() {
    let (server, mut ann) = ann_in_mid_hand("");
    let fault = "CREATE TRIGGER fault BEFORE INSERT ON steps WHEN new.table_id = 1
                 BEGIN SELECT raise(FAIL, 'a bad save'); END";
    server.database().execute_batch(fault).unwrap();
    ann.types("y").sees("The server could not save that");

    let ben = server.player("Ben", "twentyone --seats 1").types("20;10;y;n;n").finish();
    ben.shows("Ben cashes out $30.00.");

    server.database().execute_batch("DROP TRIGGER fault").unwrap();
    ann.types("y;n;n").finish().shows(REST_OF_THE_HAND);
}

#[test]
fn a_table_that_cannot_be_read_keeps_no_other_closed() {
    for damage in [
        "UPDATE open_tables SET checkpoint = '{' WHERE id = 2",
        "UPDATE open_tables SET checkpoint = CAST(x'ff' AS TEXT) WHERE id = 2",
        "UPDATE steps SET events = '[\"unheard of\"]' WHERE table_id = 2",
        "DELETE FROM steps WHERE table_id = 2 AND events LIKE '%salted%'",
        "UPDATE steps SET previous = id WHERE table_id = 2",
        "UPDATE steps SET events = '[]' WHERE table_id = 2",
        "DELETE FROM tables WHERE id = 2",
    ] {
        let (mut server, mut ann) = ann_in_mid_hand("");
        server.player("Ben", "twentyone --seats 1").types("20;10").finish().shows("Another card?");
        server.process.kill();
        assert_ne!(server.database().execute(damage, []).unwrap(), 0);
        server.restart();

        ann.types("y;n;n").finish().shows("Ann cashes out $23.00.");
        server.player("Ben", "craps --seats 1").finish().shows("Bet>");
        let mut tess = server.client("host", "--name Tess --admin");
        tess.sees("[server]: Open tables that are damaged, and left out: 1.");
        assert!(server.process.kill().errors.contains("a table cannot be read"), "{damage}");
    }
}

#[cfg(unix)]
#[test]
fn a_log_that_can_grow_no_more_is_emptied_and_no_move_is_refused() {
    use parlor_tests::{Terminal, TestServer, parlor_server};

    let mut server = TestServer::start("");
    server.process.kill();
    let mut shell = std::process::Command::new("sh");
    // Half a mebibyte, in blocks of 512 bytes.
    shell.args(["-c", r#"trap "" XFSZ; ulimit -f 1024; exec "$0" "$@""#]);
    shell.arg(parlor_server().get_program()).args(["--bind", &server.address, "--data"]);
    server.process = Terminal::start(shell.arg(server.data_folder("host")));
    server.process.sees("Listening on ");
    let ann = server.player("Ann", "craps --seats 1").types(&["1;y"; 60].join(";")).finish();
    assert_eq!(ann.output.matches("Ann bets").count(), 60, "{}", ann.output);
    assert!(!ann.output.contains("cannot save"), "{}", ann.output);
}
