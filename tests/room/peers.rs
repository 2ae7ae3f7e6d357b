//! A peer that never speaks, trickles, floods or never reads slows no one else.

use parlor_protocol::{Channel, ClientMessage, Request, ServerMessage, TableCode};
use parlor_tests::games::craps;
use parlor_tests::{InProcessServer, TestClient, entry, greet};
use tokio::io::{AsyncReadExt, AsyncWriteExt, DuplexStream};

use crate::{HOUR, seconds_pass, seconds_until};

const LIST: ClientMessage = ClientMessage::Request(Request::Tables { before: None });

/// Ben's connection, which does only what the test does with it.
async fn ben(server: &InProcessServer) -> Channel<DuplexStream> {
    let mut channel = Channel::to_server(server.pipe(InProcessServer::SHARED_ADDRESS));
    greet(&mut channel, &entry("Ben")).await.expect("Ben is let in");
    channel
}

async fn ben_at(server: &InProcessServer, code: TableCode) -> Channel<DuplexStream> {
    let mut channel = ben(server).await;
    channel.send(&ClientMessage::Request(Request::Join(code))).await.expect("the server reads");
    channel
}

/// Starts a frame and adds a byte every second, until the server hangs up.
async fn trickle(mut pipe: DuplexStream) {
    for byte in [0, 0, 0, 200].into_iter().chain([0; 199]) {
        if pipe.write_u8(byte).await.is_err() {
            return;
        }
        seconds_pass(1).await;
    }
}

async fn is_left_alone(client: &mut TestClient) {
    while client.online.len() > 1 {
        seconds_pass(1).await;
        client.catch_up().await;
    }
}

#[tokio::test(start_paused = true)]
async fn there_are_five_seconds_to_greet() {
    let mut mute = InProcessServer::start().await.pipe(InProcessServer::SHARED_ADDRESS);
    assert_eq!(seconds_until(mute.read_to_end(&mut Vec::new())).await, 5);
}

#[tokio::test(start_paused = true)]
async fn trickling_buys_no_time_before_or_after_the_greeting() {
    let server = InProcessServer::start().await;
    assert!(matches!(
        seconds_until(trickle(server.pipe(InProcessServer::SHARED_ADDRESS))).await,
        5..=6
    ));
    let mut pipe = server.pipe(InProcessServer::SHARED_ADDRESS);
    greet(&mut Channel::to_server(&mut pipe), &entry("Ben")).await.unwrap();
    assert!(matches!(seconds_until(trickle(pipe)).await, 15..=16));
}

#[tokio::test(start_paused = true)]
async fn a_silent_peer_is_noticed_and_keeps_the_seat() {
    let server = InProcessServer::start().await;
    let [mut ann] = server.table(craps(4), ["Ann"]).await;
    let mut silent = ben_at(&server, ann.table().code).await;
    let hang_up = async { while silent.receive::<ServerMessage>().await.is_ok() {} };
    assert_eq!(seconds_until(hang_up).await, 15);
    seconds_pass(HOUR).await;
    ann.catch_up().await;
    assert_eq!((ann.online.len(), ann.table().seated().len()), (1, 2));
    assert_eq!(server.client("Ben").await.welcome.seat, Some(ann.table().code));
}

#[tokio::test(start_paused = true)]
async fn a_flood_is_read_at_the_rate_that_was_set() {
    for (rate, seconds) in [(200, 9), (1000, 1), (0, 0)] {
        let server = InProcessServer::with_config(|config| config.max_rate = rate).await;
        let [mut ann] = server.table(craps(1), ["Ann"]).await;
        let mut flooder = ben(&server).await;
        (0..2000).for_each(|_| flooder.queue(&LIST));
        flooder.flush().await.unwrap();
        let replies = async {
            for _ in 0..2000 {
                assert!(matches!(flooder.receive().await, Ok(ServerMessage::Reply(_))));
            }
        };
        let waits = tokio::join!(seconds_until(replies), seconds_until(ann.answers("5;y;5")));
        assert_eq!(waits, (seconds, 0));
    }
}

#[tokio::test(start_paused = true)]
async fn a_peer_that_talks_and_never_reads_is_dropped() {
    let server = InProcessServer::with_config(|config| config.max_rate = 0).await;
    let [mut ann] = server.table(craps(4), ["Ann"]).await;
    let mut deaf = ben_at(&server, ann.table().code).await;
    (0..5000).for_each(|_| deaf.queue(&LIST));
    deaf.flush().await.unwrap();
    ann.receives("Ben sits down.").await;
    assert!(matches!(seconds_until(is_left_alone(&mut ann)).await, 12..=13));
}

#[tokio::test(start_paused = true)]
async fn a_peer_that_falls_far_behind_holds_up_no_one_and_can_come_back() {
    let server = InProcessServer::with_config(|config| config.max_rate = 0).await;
    let [mut ann] = server.table(craps(4), ["Ann"]).await;
    let code = ann.table().code;
    let (narrow, servers_end) = tokio::io::duplex(256);
    server.inner.serve(servers_end, InProcessServer::SHARED_ADDRESS);
    let (mut slow, mut cy) = (Channel::to_server(narrow), server.client("Cy").await);
    greet(&mut slow, &entry("Ben")).await.unwrap();
    slow.send(&ClientMessage::Request(Request::Join(code))).await.unwrap();
    let bustle = async {
        for _ in 0..200 {
            cy.does(Request::Join(code)).await;
            cy.does(Request::Leave(code)).await;
        }
    };
    assert_eq!(seconds_until(bustle).await, 0);
    let what_was_sent = async { while slow.receive::<ServerMessage>().await.is_ok() {} };
    assert_eq!(seconds_until(what_was_sent).await, 0);
    let ben = server.client("Ben").await;
    ann.catch_up().await;
    assert_eq!(ben.table(), ann.table());
}
