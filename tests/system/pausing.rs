//! The host's pause, as a terminal meets it.

use parlor_tests::TestServer;

#[test]
fn a_scripts_answers_wait_through_a_pause_and_a_kill_and_none_is_lost() {
    let mut server = TestServer::start("--draws 3,4,5,6");
    let mut ann = server.player("Ann", "craps --seats 1");
    ann.sees("Bet>");
    server.client("host", "--name Tess --admin").types("/pause Eyes here").finish();
    ann.sees("The host has paused the room: Eyes here");
    ann.types("5;n").sees("Bet> 5");
    server.restart();
    ann.sees("The host has paused the room: Eyes here");
    server.player("Ben", "craps").finish().fails_saying("The host has paused the room. Try again");
    server.client("host", "--name Tess --admin").types("/resume").finish();
    let ann = ann.finish();
    ann.shows("Play goes on.\nAnn bets $5.00.\nPlay again?");
    assert_eq!(ann.output.matches("Ann bets").count(), 1);
}

#[cfg(target_os = "linux")]
#[test]
fn the_full_screen_keeps_both_in_sight() {
    let server = TestServer::start("");
    let mut tess = server.client("host", "--name Tess --admin");
    tess.types("/announce Page 5;/pause").sees("The host has paused");
    let command = server.command(&server.address, "lab", "--name Ann");
    let mut ann = parlor_tests::TerminalEmulator::start(&command);
    let bars =
        |screen: String| Vec::from_iter(screen.lines().skip(1).take(2).map(str::trim)).join("|");
    let screen = ann.sees("Host: Page 5").sees("quick play").screen();
    assert_eq!(bars(screen), "The host has paused the room.|Host: Page 5 (/dismiss)");
    ann.presses("/dismiss\r/say read\r").sees("Ann: read");
    tess.types("/resume");
    assert!(bars(ann.sees("Play goes on.").screen()).starts_with("╭ Tables"));
}
