//! The limits that take time or a full queue to reach, under paused time.

use std::net::{IpAddr, Ipv4Addr};
use std::time::Duration;

use parlor_protocol::{Name, Refusal, Token};
use parlor_server::{Server, storage};
use ratatui::layout::Size;
use tokio::io::{AsyncWriteExt, DuplexStream, duplex};
use tokio::sync::watch;
use tokio::time::{Instant, timeout};

use super::*;
use crate::guest::{self, Identity, Login, Output, Pty, Session};

/// A real room, as a guest with no key reaches it.
#[derive(Clone)]
struct Room(Server);

impl GuestRoom for Room {
    fn address(&self) -> IpAddr {
        Ipv4Addr::LOCALHOST.into()
    }

    fn connect(&self) -> DuplexStream {
        let (ours, theirs) = duplex(4096);
        self.0.serve(theirs, self.address());
        ours
    }

    fn token_for(&self, _: &[u8], _: &str) -> Token {
        unreachable!("the guest has no key")
    }

    async fn name_of(&self, _: &Token) -> Result<Option<Name>, Refusal> {
        Ok(None)
    }

    async fn retire(&self, _: &Token) -> Result<(), Refusal> {
        Ok(())
    }

    async fn stopping(&self) {
        std::future::pending().await
    }
}

async fn arrival() -> Room {
    Room(Server::start(Default::default(), storage::in_memory().unwrap()).await.unwrap())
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

#[tokio::test(start_paused = true)]
async fn a_connection_that_never_logs_in_is_closed_after_two_minutes() {
    let ((_theirs, ours), access, start) = (duplex(1024), arrival().await, Instant::now());
    SshServer::new(&[0; 32]).serve(ours, access).await;
    assert_eq!(start.elapsed().as_secs(), 120);
}

#[tokio::test(start_paused = true)]
async fn a_guest_who_never_gives_a_name_is_sent_away() {
    let (status, printed) = session_of("", "").await;
    assert!(status == 1 && printed.contains("No one has signed in for ten minutes."), "{printed}");
}

#[tokio::test(start_paused = true)]
async fn a_guest_who_has_come_in_may_sit_for_hours() {
    let sitting = session_of("play --name Ann", "");
    assert!(timeout(Duration::from_secs(2 * 60 * 60), sitting).await.is_err());
}

#[tokio::test(start_paused = true)]
async fn requests_that_outrun_the_room_end_the_session_and_do_not_pile_up() {
    let (status, printed) = session_of("play --name Ann", &"/pin 1234\r".repeat(1000)).await;
    assert!(status == 1 && printed.contains("fallen too far behind"), "{printed}");
}
