//! A host or a teacher whose disk is nearly full. Mounting one needs root, as the networks here do.

use std::fs;
use std::process::Command;

use parlor_tests::{Terminal, TestServer, parlor, parlor_server};

#[test]
#[ignore = "needs root"]
fn a_class_plays_on_four_mebibytes_and_the_host_is_warned() {
    let mut server = TestServer::start("");
    server.process.kill();
    let script = r#"mount -t tmpfs -o size=4m small "$0" && exec "$@" --data "$0""#;
    let mut cramped = Command::new("unshare");
    cramped.args(["--mount", "sh", "-c", script]).arg(server.data_folder("host"));
    cramped.arg(parlor_server().get_program()).args(["--bind", &server.address]);
    server.process = Terminal::start(&mut cramped);
    server.process.sees("Listening on ");

    let play = |number| {
        let mut player = server.player(&format!("Student{number}"), "craps --seats 1");
        player.types(&["1;y"; 25].join(";"));
        player
    };
    for mut player in (1..=30).map(play).collect::<Vec<_>>() {
        let output = player.finish().output;
        assert_eq!(output.matches(" bets ").count(), 25, "{output}");
        assert!(!output.contains("cannot save"), "{output}");
    }
    assert!(server.process.kill().errors.contains("The server's disk has under 64 MiB free."));
}

#[test]
#[ignore = "needs root"]
fn marking_on_a_full_disk_blames_no_student_and_leaves_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let starter = Terminal::start(parlor().args(["starter", "c"])).finish().output;
    fs::write(folder.path().join("ann.c"), starter).unwrap();
    fs::create_dir(folder.path().join("small")).unwrap();
    let mark = |kib_free: u32, command: &str| {
        let script = format!(
            "mount -t tmpfs -o size={}k small small && echo > small/filler && {command}; status=$?; ls -A small; exit $status",
            kib_free + 4
        );
        let mut cramped = Command::new("unshare");
        cramped
            .current_dir(&folder)
            .args(["--mount", "sh", "-c", &script])
            .arg(parlor().get_program());
        let exit = Terminal::start(&mut cramped).finish();
        assert_eq!(exit.output, "filler\n", "{exit:?}");
        exit
    };
    // Each amount runs out at another step.
    for kib_free in [0, 4, 8, 12, 16, 20] {
        mark(kib_free, r#"TMPDIR=$PWD/small "$0" arena --target 30 ann.c"#)
            .fails_saying("Make room there");
    }
    for option in
        ["--output small/marks.xlsx", "--output small/marks.csv", "--feedback small/pages"]
    {
        mark(0, &format!(r#""$0" arena --target 30 ann.c {option}"#))
            .fails_saying("cannot be written");
    }
}

#[test]
#[ignore = "needs root"]
fn results_are_read_and_backed_up_from_a_full_disk_and_a_read_only_one() {
    let mut server = TestServer::start("--draws 3,4");
    server.player("Ann", "craps --seats 1").types("5;n").finish().shows("Ann wins");
    fs::create_dir(server.data_folder("small")).unwrap();
    for was_killed in [true, false] {
        if was_killed {
            server.process.kill();
        } else {
            server.restart();
            server.on_the_host(["stop"]).finish().shows("Stopped");
        }
        for spoil in ["cat /dev/zero > small/filler", "mount -o remount,ro small"] {
            let script = format!(
                r#"mount -t tmpfs -o size=4m small small; cp -r host/server small; rm -f small/*/*-shm backup; {spoil}
                "$0" --data small results report --csv && "$0" --data small backup backup"#
            );
            let mut cramped = Command::new("unshare");
            cramped.current_dir(server.data_folder("")).args(["--mount", "sh", "-c", &script]);
            Terminal::start(cramped.arg(parlor().get_program())).finish().shows("Ann,\nSaved");
        }
    }
}
