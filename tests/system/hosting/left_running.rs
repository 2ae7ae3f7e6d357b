//! A room that outlasts its host's window, and the ways to stop one.

use std::net::TcpStream;

use parlor_tests::{SshClient, Terminal, TestServer};

const QUESTION: &str = "Stop the room and quit? (y/n)";

/// A room in which Ann has the die, and the test's way to end it even if the test fails.
struct Lesson(TestServer);

impl Drop for Lesson {
    fn drop(&mut self) {
        self.0.on_the_host(["stop"]).finish();
    }
}

fn lesson(options: &str) -> (Lesson, Terminal) {
    let server = TestServer::host(&format!("--draws 6,5,4 --max-rate 0 {options}"));
    let mut ann = server.player("Ann", "pig --computer --target 15");
    ann.sees("Roll or hold?");
    (Lesson(server), ann)
}

fn leave_it_running(window: &mut Terminal) {
    assert!(
        window
            .types("0")
            .sees_any(&["1 other", "2 other"])
            .ends_with("leave it running, answer l.")
    );
    window.types("l").exits().shows("The room goes on");
}

fn is_listening(server: &TestServer) -> bool {
    TcpStream::connect(&server.address).is_ok()
}

#[tokio::test]
async fn play_goes_on_with_no_break_even_in_memory_and_for_a_guest_with_no_key() {
    for options in ["", "--in-memory", "--class Maths"] {
        let (mut lesson, mut ann) = lesson(options);
        let game = "pig --computer --target 15 --plain";
        let mut ben = SshClient::start(&lesson.0.address, "Ben", game, (80, 24)).await.unwrap();
        ben.sees("Roll or hold?").await.unwrap();
        lesson.0.process.types("0;later").sees("Type y to stop the room, l to leave it running");
        lesson.0.process.types("n");
        leave_it_running(&mut lesson.0.process);

        ben.presses("r\r").await.unwrap();
        ben.sees("Ben rolls 5: turn total 11.").await.unwrap();
        let output = ann.types("r;r;n").finish().shows("Ann wins 15 to 0.").output.clone();
        assert!(!output.contains("stopped") && !output.contains("Connected again"), "{output}");
        lesson.0.on_the_host(["stop"]).finish().shows("Stopped ");
        assert!(!is_listening(&lesson.0), "{options}");
        lesson.0.on_the_host(["stop"]).finish().shows("No room is running here.");
    }
}

#[test]
fn the_host_comes_back_with_the_controls_and_can_leave_again_or_stop() {
    let (mut lesson, mut ann) = lesson("--class Maths");
    leave_it_running(&mut lesson.0.process);
    for flag in ["--password=owl", "--no-ssh", "--turn-seconds=5"] {
        let complaint = format!("not started with that {}.", flag.split('=').next().unwrap());
        lesson.0.on_the_host(["host", flag]).finish().fails_saying(&complaint);
    }
    let come_back = || {
        let mut window = lesson.0.on_the_host(["host", "--max-rate", "0"]);
        assert_eq!(window.sees("Listening on "), lesson.0.address);
        window.sees("You are back in the room");
        window
    };
    let mut window = come_back();
    window.types("/announce Back again");
    ann.sees("[host]: Back again");
    let mut second =
        lesson.0.on_the_host(["host", "--class", "Maths", "--bind", &lesson.0.address]);
    assert!(second.sees("Port ").contains("by your room Maths"));
    leave_it_running(&mut window);

    come_back().types("0;y").exits().shows(QUESTION);
    ann.sees("The host has stopped the server.");
    assert!(!is_listening(&lesson.0));
}

#[test]
fn stop_ends_a_window_and_a_server_too_but_no_other_class() {
    let (mut lesson, _ann) = lesson("--class Maths");
    lesson.0.on_the_host(["stop", "--class", "Art"]).finish().shows("Art is not running.");
    lesson.0.on_the_host(["stop", "--class", "maths"]).finish().shows("Stopped Maths");
    lesson.0.process.exits().shows("The room has stopped.");

    let mut server = TestServer::start("");
    server.on_the_host(["stop"]).finish().shows("Stopped Parlor");
    server.process.exits().shows("");
    server.restart();
    server.process.kill();
    server.on_the_host(["stop"]).finish().shows("No room is running here.");
}

#[cfg(unix)]
#[test]
fn a_signal_stops_a_room_whose_output_is_blocked() {
    use std::io::{BufRead, BufReader, Write};
    use std::process::Stdio;

    use rustix::process::{Pid, Signal, kill_process};

    std::thread::scope(|threads| {
        for signal in [Signal::TERM, Signal::INT] {
            threads.spawn(move || {
                let mut server = TestServer::start("");
                server.process.kill();
                let mut host = parlor_tests::parlor();
                host.args(["host", "--name", "Tess", "--bind", &server.address, "--data"]);
                host.arg(server.data_folder("host")).stdin(Stdio::piped()).stdout(Stdio::piped());
                let mut host = host.spawn().unwrap();
                let mut shown = BufReader::new(host.stdout.take().unwrap());
                shown.read_line(&mut String::new()).unwrap();
                let mut ann = server.player("Ann", "");
                // The help is far more than a pipe holds, and no one reads it.
                let typed = format!("/announce Full\n{}", "/help\n".repeat(200));
                host.stdin.as_mut().unwrap().write_all(typed.as_bytes()).unwrap();
                ann.sees("[host]: Full");
                while rustix::io::ioctl_fionread(shown.get_ref()).unwrap() < 16_000 {
                    std::thread::yield_now();
                }
                kill_process(Pid::from_child(&host), signal).unwrap();
                ann.sees("The host has stopped the server.");
                assert_eq!(host.wait().unwrap().code(), Some(0));
            });
        }
    });
}
