//! The limits that take time or a full queue to reach, under paused time.

use std::io::Write;
use std::time::Duration;

use clap::Parser;
use parlor_server::host::{DataFolder, GuestAccess, HostOptions};
use ratatui::layout::Size;
use tokio::io::{AsyncWriteExt, duplex};
use tokio::sync::watch;
use tokio::time::{Instant, pause, timeout};

use super::*;
use crate::guest::{self, Identity, Login, Output, Pty, Session};

#[derive(Parser)]
struct Flags {
    #[command(flatten)]
    hosting: HostOptions,
}

/// A real room, as a guest reaches it. Time is paused from then on.
async fn arrival() -> GuestAccess {
    let flags = Flags::parse_from("host --bind 127.0.0.1:0 --in-memory --no-web".split(' '));
    let (folder, mut config) = (tempfile::tempdir().unwrap(), parlor_server::Config::default());
    config.accepts_ssh = true;
    let data = DataFolder::choose(Some(folder.path().into())).unwrap();
    let mut room = flags.hosting.open(&data, config).await.unwrap();
    let (listener, mut theirs) =
        (room.ssh.take().unwrap(), std::net::TcpStream::connect(room.address).unwrap());
    theirs.write_all(b"SSH-2.0-Test\r\n").unwrap();
    tokio::spawn(room.run(std::future::pending()));
    let (_, access, _) = listener.accept().await.unwrap();
    pause();
    access
}

/// Runs Ann's client on a terminal where these keys are typed, and gives all that it printed.
async fn session_of(command: &str, keys: &str) -> (u32, String) {
    let mut identity = Identity::new(arrival().await);
    identity.log_in(Login { user: "Ann".into(), key: None });
    let ((input, mut keyboard), (_size, size)) =
        (duplex(keys.len() + 1), watch::channel(Size::new(20, 5)));
    keyboard.write_all(keys.as_bytes()).await.unwrap();
    let (pty, output) = (Some(Pty { kind: "xterm".into(), size }), Output::new(true));
    let session = Session { command: command.into(), pty, input, output: output.clone() };
    let status = guest::run(session, &mut identity).await;
    (status, output.take().iter().map(|(_, bytes)| String::from_utf8_lossy(bytes)).collect())
}

#[tokio::test]
async fn a_connection_that_never_logs_in_is_closed_after_two_minutes() {
    let ((_theirs, ours), access, start) = (duplex(1024), arrival().await, Instant::now());
    SshServer::new(&[0; 32]).serve(ours, access).await;
    assert_eq!(start.elapsed().as_secs(), 120);
}

#[tokio::test]
async fn a_guest_who_never_gives_a_name_is_sent_away() {
    let (status, printed) = session_of("", "").await;
    assert!(status == 1 && printed.contains("No one has signed in for ten minutes."), "{printed}");
}

#[tokio::test]
async fn a_guest_who_has_come_in_may_sit_for_hours() {
    let sitting = session_of("play --name Ann", "");
    assert!(timeout(Duration::from_secs(2 * 60 * 60), sitting).await.is_err());
}

#[tokio::test]
async fn requests_that_outrun_the_room_end_the_session_and_do_not_pile_up() {
    let (status, printed) = session_of("play --name Ann", &"/pin 1234\r".repeat(1000)).await;
    assert!(status == 1 && printed.contains("fallen too far behind"), "{printed}");
}
