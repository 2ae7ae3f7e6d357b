//! A client gives up on a connection and makes another, while the server still greets the first.

use std::net::Ipv4Addr;
use std::sync::Arc;

use parlor_protocol::{
    Admission, Channel, ClientMessage, Entry, Hello, HelloReply, Reply, Request, ServerMessage,
    Token,
};
use parlor_server::storage::{self, Call, Storage};
use parlor_server::{Config, Server};
use parlor_tests::entry;
use tokio::io::{self, DuplexStream};

/// Lets other tasks run before each call is answered, as a disk does.
struct YieldingStorage(Arc<dyn Storage>);

impl Storage for YieldingStorage {
    fn submit(&self, call: Call) {
        let storage = Arc::clone(&self.0);
        tokio::spawn(async move { storage.submit(call) });
    }
}

/// Two connections to a new server, older first. Neither has said who it is.
async fn two_connections() -> [Channel<DuplexStream>; 2] {
    let storage = Arc::new(YieldingStorage(storage::in_memory().expect("SQLite opens")));
    let server = Server::start(Config::default(), storage).await.expect("the server starts");
    let connect = async || {
        let (near, far) = io::duplex(4096);
        server.serve(far, Ipv4Addr::LOCALHOST.into());
        let mut channel = Channel::to_server(near);
        channel.send(&Hello::ours()).await.expect("the server listens");
        channel.receive::<HelloReply>().await.expect("the server answers");
        channel
    };
    [connect().await, connect().await]
}

async fn log_in_as_ann(channel: &mut Channel<DuplexStream>) -> Admission {
    let entry = Entry { token: Token([1; 32]), ..entry("Ann") };
    channel.send(&entry).await.expect("the server listens");
    channel.receive().await.expect("the server answers")
}

#[tokio::test(start_paused = true)]
async fn a_name_is_not_refused_to_the_token_that_has_just_claimed_it() {
    let [mut older, mut newer] = two_connections().await;
    let (first, second) = tokio::join!(log_in_as_ann(&mut older), log_in_as_ann(&mut newer));
    assert_eq!(first.unwrap().you, second.unwrap().you);
}

#[tokio::test(start_paused = true)]
async fn an_older_connection_that_arrives_late_does_not_replace_the_newer() {
    let [mut older, mut newer] = two_connections().await;
    log_in_as_ann(&mut newer).await.unwrap();
    log_in_as_ann(&mut older).await.unwrap();

    newer.send(&ClientMessage::Request(Request::Tables { before: None })).await.unwrap();
    let answer = newer.receive().await.unwrap();
    assert!(matches!(answer, ServerMessage::Reply(Reply::Tables(_))), "{answer:?}");
}
