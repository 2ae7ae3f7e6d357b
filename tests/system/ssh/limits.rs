//! What one guest does costs no one else anything.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use parlor_tests::{OpenSsh, SshClient, Terminal, TestServer};

use super::host;

const USUAL: (u16, u16) = (80, 24);
const TIME_TO_LOOK: Duration = Duration::from_millis(450);

async fn in_the_lobby(server: &TestServer, name: &str) -> SshClient {
    let command = format!("play --name {name}");
    let mut guest =
        SshClient::start(&server.address, name, &command, USUAL).await.expect("it is let in");
    guest.sees("Quick play").await.expect("the lobby is shown");
    guest
}

#[tokio::test]
async fn a_game_is_played_beside_guests_who_flood_resize_and_never_read() {
    let mut server = TestServer::host("--draws 6,5");
    let (mut typist, fidget) =
        (in_the_lobby(&server, "Ty").await, in_the_lobby(&server, "Fi").await);
    let typing = async {
        let keys = "?\x1b[B\x1b[6~?thello\r\x1b[200~paste\x1b[201~".repeat(100);
        for _ in 0..10_000 {
            // It may be sent away for it.
            let _ = typist.presses(&keys).await;
        }
    };
    let resizing = async {
        for turn in 0..1_000_000 {
            let _ = fidget.channel.window_change(u32::MAX - turn, 24 + turn % 50, 0, 0).await;
        }
    };
    let playing = async {
        let pig = "pig --computer --target 10";
        let mut ann = SshClient::start(&server.address, "Ann", pig, USUAL).await.unwrap();
        ann.sees("Roll or hold?").await.unwrap();
        ann.watches(TIME_TO_LOOK).await.unwrap();
        ann.presses("r").await.unwrap();
        ann.sees("Ann wins 11 to 0.").await.unwrap();
    };
    tokio::select! {
        _ = async { tokio::join!(typing, resizing, std::future::pending::<()>()) } => {}
        () = playing => {}
    }
    server.player("Ben", "pig --computer --target 10").types("r;n").finish().shows("Ben wins");
    assert_eq!(server.process.kill().errors, "");
}

#[tokio::test]
async fn a_window_is_drawn_only_so_far_and_a_long_command_is_refused() {
    let server = host("");
    let mut ann = SshClient::start(&server.address, "Ann", "", (400, 100)).await.unwrap();
    ann.sees("Esc quit").await.unwrap();
    let screen = ann.screen();
    let widest = screen.lines().map(|line| line.chars().count()).max();
    assert_eq!((widest, screen.lines().count()), (Some(220), 60));

    let mut ben = SshClient::start(&server.address, "Ben", &"x".repeat(2049), USUAL).await.unwrap();
    ben.sees("A command has at most 2048 bytes.").await.unwrap();
}

#[tokio::test]
async fn what_a_guest_sends_comes_back_only_as_text() {
    let server = host("");
    for command in ["a\x1b[2Jgone", "pig --target \x1b[2Jgone", "pig --\x1b[2Jgone"] {
        let mut guest = SshClient::start(&server.address, "\x1b[2J", command, USUAL).await.unwrap();
        guest.sees("gone").await.unwrap();
        assert!(!guest.screen().trim_start().starts_with("gone"), "{}", guest.screen());
    }
}

#[test]
fn past_the_limit_on_sessions_ssh_is_told_so_and_all_else_gets_in() {
    rlimit::increase_nofile_limit(4096).unwrap();
    let server = host("");
    let open = || {
        let (mut socket, mut start) = (TcpStream::connect(&server.address).unwrap(), [0; 96]);
        socket.write_all(b"SSH-2.0-Test\r\n").unwrap();
        socket.read_exact(&mut start).unwrap();
        (socket, String::from_utf8_lossy(&start).contains("too many ssh sessions"))
    };
    let sessions: Vec<_> = (0..513).map(|_| open()).collect();
    assert_eq!(sessions.iter().position(|&(_, is_refused)| is_refused), Some(512));
    server.player("Ann", "tables").finish().shows("Welcome");
    drop(sessions);
    assert!((0..10_000).any(|_| !open().1), "no place came free");
}

#[test]
#[ignore = "needs ssh"]
fn a_ban_is_of_the_guests_own_address() {
    let mut server = host("");
    let lab = OpenSsh::new(&server.address);
    let from_elsewhere = || Terminal::start(&mut lab.program("ssh", "-b 127.0.0.9 Ann@room"));
    let (mut ann, mut ben) = (from_elsewhere(), lab.piped("Ben", ""));
    ann.sees("Choice>");
    ben.sees("Choice>");
    server
        .process
        .types("/ban-address Ann")
        .sees("Ann is at 127.0.0.9. Banning it would hit: Ann.");
    server.process.types("/ban-address 127.0.0.9;y").sees("127.0.0.9 is banned.");
    ann.exits().fails_saying("The host has banned you");
    assert!(from_elsewhere().exits().errors.contains("The host has banned this name or address"));
    ben.types("0").finish().shows("Goodbye.");
}
