//! The JSON of `/api/v1` is kept for good. `v1.txt` may gain lines, and its fields may not change.

use parlor_tests::{InProcessServer, Script};
use serde_json::Value;

/// Stands for whichever code the table really has.
const CODE: &str = "KQ7M";

#[tokio::test(start_paused = true)]
async fn the_recorded_conversations_still_hold() {
    let conversations: Vec<_> = include_str!("v1.txt").split("\n= ").skip(1).collect();
    assert!(conversations.len() >= 5);
    for conversation in conversations {
        replay(conversation).await;
    }
}

async fn replay(conversation: &str) {
    let (heading, lines) = conversation.split_once('\n').expect("there is a heading");
    let server =
        InProcessServer::rehearsing(heading.rsplit(' ').next().expect("draws end the heading"))
            .await;
    let (mut script, mut code) = (Script::open(&server, "play").await, CODE.to_owned());
    let mut earlier = Vec::new();
    for (way, json) in lines.lines().filter_map(|line| line.split_once(' ')) {
        match way {
            "@" => earlier.push(std::mem::replace(&mut script, Script::open(&server, json).await)),
            ">" => script.sends(json.replace(CODE, &code)).await,
            _ => {
                let received = script.next().await.expect("the server stays");
                code = received["code"].as_str().map_or(code, String::from);
                let pinned = serde_json::from_str(&json.replace(CODE, &code)).expect("it is JSON");
                assert!(
                    covers(&received, &pinned),
                    "{heading}\n  pinned: {pinned}\nreceived: {received}"
                );
            }
        }
    }
}

/// Whether `received` is `pinned`, but for added fields. An ellipsis stands for any 32 bytes in hex.
fn covers(received: &Value, pinned: &Value) -> bool {
    match (received, pinned) {
        (Value::Object(received), Value::Object(pinned)) => pinned
            .iter()
            .all(|(key, pinned)| received.get(key).is_some_and(|it| covers(it, pinned))),
        (Value::Array(received), Value::Array(pinned)) => {
            received.len() == pinned.len() && received.iter().zip(pinned).all(|(a, b)| covers(a, b))
        }
        (Value::String(received), _) if pinned == "…" => received.len() == 64,
        _ => received == pinned,
    }
}
