//! A terminal that is closed under its client, which gets no SIGHUP for it.

use std::io::Read;
use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use parlor_tests::{TIMEOUT, TestServer, pseudo_terminal};
use rustix::io::ioctl_fionbio;
use rustix::termios::{Winsize, tcsetwinsize};

#[test]
fn the_client_exits_and_keeps_its_seat() {
    for view in ["", "--plain"] {
        let server = TestServer::start("--draws 6");
        let client = server.command(
            &server.address,
            "Ann",
            &format!("--name Ann {view} pig --computer --target 50"),
        );
        let (mut window, terminal) = pseudo_terminal();
        let size = Winsize { ws_col: 80, ws_row: 24, ws_xpixel: 0, ws_ypixel: 0 };
        tcsetwinsize(&window, size).unwrap();
        let copy = || Stdio::from(terminal.try_clone().unwrap());
        // With no terminal that controls it, the client is sent no signal.
        let mut setsid = Command::new("setsid");
        setsid.arg(client.get_program()).args(client.get_args()).env("TERM", "xterm");
        let mut client = setsid.stdin(copy()).stdout(copy()).stderr(copy()).spawn().unwrap();
        drop((setsid, terminal));

        let deadline = Instant::now() + TIMEOUT;
        let (mut shown, mut chunk) = (vt100::Parser::new(24, 80, 0), [0; 4096]);
        ioctl_fionbio(&window, true).unwrap();
        while !shown.screen().contents().contains("Roll or hold?") && Instant::now() < deadline {
            sleep(Duration::from_millis(20));
            let length = window.read(&mut chunk).unwrap_or(0);
            shown.process(&chunk[..length]);
        }
        drop(window);
        while client.try_wait().unwrap().is_none() && Instant::now() < deadline {
            sleep(Duration::from_millis(20));
        }
        client.kill().unwrap();
        assert_eq!(client.wait().unwrap().code(), Some(0), "{view}");
        server.player("Ann", "").finish().shows("Ann rolls 6\nRoll or hold?");
    }
}
