//! A host whose disk is nearly full. Mounting one needs root, as the networks here do.

use std::process::Command;

use parlor_tests::{Terminal, TestServer, parlor_server};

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
