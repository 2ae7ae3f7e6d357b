//! Any lines, sent to a real room as a page's messages. Each gets one answer, and all that comes is JSON.

#![no_main]

use std::net::Ipv4Addr;
use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use parlor_server::{Config, Server, storage};
use serde_json::{Value, json};
use tokio::io::{DuplexStream, duplex};
use tokio::time::timeout;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::{WebSocketStream, client_async};

/// Far longer than solving Pig takes.
const PATIENCE: Duration = Duration::from_secs(20);

libfuzzer_sys::fuzz_target!(|typed: &str| {
    let executor = tokio::runtime::Builder::new_current_thread().enable_time().build();
    executor.expect("a runtime starts").block_on(talk(typed));
});

async fn talk(typed: &str) {
    let mut config = Config::default();
    (config.max_rate, config.simulation_seed) = (0, Some(0));
    let storage = storage::in_memory().expect("it needs no disk");
    let server = Server::start(config, storage).await.expect("a room opens");
    let entry = json!({"name": "Ann", "token": "07".repeat(32)}).to_string();
    // The lines are tried as a first message too.
    for first in [None, Some(entry.as_str())] {
        let (ours, theirs) = duplex(1 << 20);
        server.serve_http(theirs, Ipv4Addr::LOCALHOST.into());
        let opened = client_async("ws://localhost/api/v1/play", ours).await;
        let (mut socket, _) = opened.expect("the route is there");
        for line in first.into_iter().chain(typed.lines()) {
            let answered = timeout(PATIENCE, ask(&mut socket, line)).await;
            if answered.expect("every message is answered").is_none() {
                break;
            }
        }
    }
    server.stop().await;
}

/// Gives nothing once the room has hung up.
async fn ask(socket: &mut WebSocketStream<DuplexStream>, line: &str) -> Option<()> {
    socket.send(Message::text(line)).await.ok()?;
    loop {
        let Message::Text(text) = socket.next().await?.ok()? else { continue };
        let message: Value = serde_json::from_str(&text).expect("the room sends JSON");
        assert!(!message["text"].as_str().is_some_and(|it| it.contains(char::is_control)));
        if matches!(message["type"].as_str(), Some("welcome" | "reply" | "refused")) {
            return Some(());
        }
    }
}
