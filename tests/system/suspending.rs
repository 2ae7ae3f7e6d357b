//! Ctrl-Z and `fg`, under a real shell.

use std::fs;
use std::process::Command;

use parlor_tests::{TerminalEmulator, TestServer};
use rustix::process::{Pid, Signal, kill_process};

const PIG: &str = "--name Ann pig --target 50 --computer";

/// A shell in which Ann is asked to roll, and her client's process.
fn playing_under_a_shell(server: &TestServer) -> (TerminalEmulator, Pid) {
    let (client, pid_file) =
        (server.command(&server.address, "Ann", PIG), server.data_folder("pid"));
    let mut bash = Command::new("bash");
    // With no line editing, the shell leaves the terminal's modes as the client has left them.
    bash.args(["--norc", "--noediting", "-b", "-s", "--"]);
    bash.arg(client.get_program()).args(client.get_args());
    bash.env("PID_FILE", &pid_file).env("HISTFILE", "").env("LC_ALL", "C");
    let mut shell = TerminalEmulator::start(&bash);
    shell.presses("(echo $BASHPID > \"$PID_FILE\"; exec \"$@\")\r").sees("Roll or hold?");
    let pid = fs::read_to_string(pid_file).expect("the shell has written it");
    (shell, pid.trim().parse().ok().and_then(Pid::from_raw).expect("it is a process id"))
}

#[test]
fn the_full_screen_is_suspended_and_fg_brings_it_back() {
    let server = TestServer::start("--draws 6,5");
    let (mut shell, client) = playing_under_a_shell(&server);
    assert!(shell.presses("\x1a").sees("Stopped").is_untouched());
    assert!(!shell.presses("clear; fg\r").sees("Roll or hold?").is_untouched());

    kill_process(client, Signal::TSTP).unwrap();
    assert!(shell.sees("Stopped").is_untouched());
    shell.presses("fg\r").sees("Roll or hold?").presses("r").sees("Ann has 11 this turn");
}

#[test]
fn the_screen_is_drawn_afresh_after_a_stop_that_could_not_be_caught() {
    let server = TestServer::start("--draws 6,5");
    let (mut shell, client) = playing_under_a_shell(&server);
    kill_process(client, Signal::STOP).unwrap();
    shell.sees("Stopped").presses("clear; echo wiped $((1 + 1)); read; fg\r").sees("wiped 2");
    shell.presses("\r").sees("Roll or hold?").presses("r").sees("Ann has 11 this turn");
}

#[test]
fn a_suspended_client_can_be_killed() {
    let server = TestServer::start("--draws 6");
    let (mut shell, _) = playing_under_a_shell(&server);
    shell.presses("\x1a").sees("Stopped");
    assert!(shell.presses("kill %1\r").sees("Done").is_untouched());
    // The client's last lines come below what the shell has printed, and not on top of it.
    let screen = shell.screen();
    assert!(screen.find("kill %1").unwrap() < screen.find("Ann rolls 6").unwrap(), "{screen}");
}

#[test]
fn with_no_shell_to_bring_it_back_it_says_so_and_plays_on() {
    let server = TestServer::start("--draws 6,5");
    let mut ann = TerminalEmulator::start(&server.command(&server.address, "Ann", PIG));
    ann.sees("Roll or hold?").presses("\x1a").sees("Ctrl-Z cannot suspend");
    ann.presses("r").sees("Ann has 11 this turn");
}
