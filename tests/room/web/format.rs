//! Version 1 of the JSON is kept for good. `v1.txt` may gain lines, and its fields may not change.

use parlor_tests::Hall;
use serde_json::Value;

use super::Script;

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
    let hall = Hall::rehearsing(heading.rsplit(' ').next().expect("draws end the heading")).await;
    let (mut script, mut code) = (Script::open(&hall, "play").await, CODE.to_owned());
    let mut earlier = Vec::new();
    for (way, json) in lines.lines().filter_map(|line| line.split_once(' ')) {
        match way {
            "@" => earlier.push(std::mem::replace(&mut script, Script::open(&hall, json).await)),
            ">" => script.sends(json.replace(CODE, &code)).await,
            _ => {
                let heard = script.next().await.expect("the server stays");
                code = heard["code"].as_str().map_or(code, String::from);
                let pinned = serde_json::from_str(&json.replace(CODE, &code)).expect("it is JSON");
                assert!(covers(&heard, &pinned), "{heading}\npinned: {pinned}\n heard: {heard}");
            }
        }
    }
}

/// Whether `heard` is `pinned`, but for added fields. An ellipsis stands for any 32 bytes in hex.
fn covers(heard: &Value, pinned: &Value) -> bool {
    match (heard, pinned) {
        (Value::Object(heard), Value::Object(pinned)) => {
            pinned.iter().all(|(key, pinned)| heard.get(key).is_some_and(|it| covers(it, pinned)))
        }
        (Value::Array(heard), Value::Array(pinned)) => {
            heard.len() == pinned.len() && heard.iter().zip(pinned).all(|(a, b)| covers(a, b))
        }
        (Value::String(heard), _) if pinned == "…" => heard.len() == 64,
        _ => heard == pinned,
    }
}
