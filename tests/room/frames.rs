//! What cannot be read closes one connection, and no other.

use parlor_protocol::wire::{MAX_TO_SERVER, WireError};
use parlor_protocol::{
    Admission, Channel, Goodbye, Hello, HelloReply, Refusal, ServerMessage, Versions,
};
use parlor_tests::games::craps;
use parlor_tests::{InProcessServer, entry, greet};
use tokio::io::{AsyncReadExt, AsyncWriteExt};

use crate::seconds_until;

fn unreadable_frames() -> [Vec<u8>; 5] {
    let empty = vec![0, 0, 0, 0];
    let unknown_message = vec![0, 0, 0, 1, 99];
    let pong_and_more = vec![0, 0, 0, 2, 0, 0];
    // No body follows these, so a server that waited for one would take its time.
    let too_long = (MAX_TO_SERVER as u32 + 1).to_be_bytes().to_vec();
    [empty, unknown_message, pong_and_more, too_long, u32::MAX.to_be_bytes().to_vec()]
}

#[tokio::test(start_paused = true)]
async fn a_client_of_another_version_is_told_the_servers() {
    let server = InProcessServer::start().await;
    for (oldest, newest) in [(1, 2), (900, 901)] {
        let mut channel = Channel::to_server(server.pipe(InProcessServer::SHARED_ADDRESS));
        let versions = Versions { oldest, newest, ..Versions::ours() };
        channel.send(&Hello { versions, ..Hello::ours() }).await.unwrap();
        assert_eq!(channel.receive().await.ok(), Some(HelloReply::Refused(Versions::refusing())));
        assert!(matches!(channel.receive::<Admission>().await, Err(WireError::Closed)));
    }
}

#[tokio::test(start_paused = true)]
async fn a_bad_first_frame_is_hung_up_on_at_once() {
    let server = InProcessServer::start().await;
    for frame in unreadable_frames() {
        let (mut pipe, mut said) = (server.pipe(InProcessServer::SHARED_ADDRESS), Vec::new());
        pipe.write_all(&frame).await.unwrap();
        assert_eq!((seconds_until(pipe.read_to_end(&mut said)).await, said), (0, vec![]));
    }
}

#[tokio::test(start_paused = true)]
async fn a_name_with_an_escape_in_it_is_refused() {
    let mut channel =
        Channel::to_server(InProcessServer::start().await.pipe(InProcessServer::SHARED_ADDRESS));
    channel.send(&Hello::ours()).await.unwrap();
    channel.receive::<HelloReply>().await.unwrap();
    // An `Entry` cannot hold such a name. On the wire, this tuple is one.
    channel.send(&([7_u8; 32], "Ann\x1b[2J", [None::<()>; 3])).await.unwrap();
    let admission: Admission = channel.receive().await.unwrap();
    assert!(
        matches!(&admission, Err(Refusal::Malformed(why)) if why.as_str().contains("control")),
        "{admission:?}"
    );
}

#[tokio::test(start_paused = true)]
async fn a_bad_frame_later_on_gets_a_reason_and_costs_no_one_else() {
    let server = InProcessServer::start().await;
    let [mut ann] = server.table(craps(1), ["Ann"]).await;
    for frame in unreadable_frames() {
        let mut pipe = server.pipe(InProcessServer::SHARED_ADDRESS);
        greet(&mut Channel::to_server(&mut pipe), &entry("Ben")).await.unwrap();
        pipe.write_all(&frame).await.unwrap();
        let mut channel = Channel::to_server(pipe);
        let last = channel.receive().await.unwrap();
        assert!(matches!(last, ServerMessage::Goodbye(Goodbye::Malformed(_))), "{last:?}");
        assert!(matches!(channel.receive::<ServerMessage>().await, Err(WireError::Closed)));
    }
    ann.answers("5").await;
    ann.receives("Ann bets $5.00.").await;
}
