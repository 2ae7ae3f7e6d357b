//! What patches cost a phone.

use parlor_tests::games::pig;
use parlor_tests::{InProcessServer, Script, entry};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

const FRAME_HEADER: usize = 4;

/// Plays one game, in which both hold at 20. Gives its moves, and the bytes that Annabel was sent.
async fn game_of_pig(dice: &str) -> (usize, usize) {
    let server = InProcessServer::rehearsing(dice).await;
    let mut phones = Vec::new();
    for name in ["Annabel Watson", "Benedict Jones"] {
        let mut phone = Script::open(&server, "play").await;
        phone.asks(json!({"name": name, "token": entry(name).token, "patches": true})).await;
        phones.push(phone);
    }
    let opened = phones[0].does(json!({"open": {"game": pig(100)}})).await;
    let (mut mover, mut request) = (1, json!({"join": opened[0]["code"]}));
    let (mut moves, mut bytes, mut questions) = (0, 0, [Value::Null, Value::Null]);
    loop {
        for seat in [mover, 1 - mover] {
            let mut received = match seat == mover {
                true => phones[seat].does(request.take()).await,
                false => phones[seat].does(json!("ping")).await,
            };
            received.retain(|it| seat == mover || it["type"] == "patch");
            if seat == 0 && moves > 0 {
                bytes +=
                    received.iter().map(|it| FRAME_HEADER + it.to_string().len()).sum::<usize>();
            }
            for patch in received.iter().filter_map(|it| it.get("question")) {
                match (&mut questions[seat], patch.clone()) {
                    (Value::Object(question), Value::Object(changes)) => question.extend(changes),
                    (question, new) => *question = new,
                }
            }
        }
        mover = questions.iter().position(Value::is_object).expect("someone is asked");
        let words = questions[mover]["in_full"].as_str().expect("a question has words");
        let text = match words.trim_end_matches(')').rsplit_once("turn ") {
            Some((_, turn)) if turn.parse::<u16>().expect("it is a total") < 20 => "roll",
            Some(_) => "hold",
            None if words == "Ready?" => "ready",
            None => return (moves, bytes),
        };
        request = json!({"answer": {"question": questions[mover]["id"], "text": text}});
        moves += 1;
    }
}

#[tokio::test(start_paused = true)]
async fn a_phone_is_sent_at_most_400_bytes_for_a_move_of_pig() {
    let (mut moves, mut bytes, mut rng) = (0, 0, StdRng::seed_from_u64(1));
    for _ in 0..30 {
        let dice = Vec::from_iter((0..300).map(|_| rng.random_range(1..=6).to_string()));
        let game = game_of_pig(&dice.join(",")).await;
        (moves, bytes) = (moves + game.0, bytes + game.1);
    }
    assert!(moves > 1500, "whole games were played, in {moves} moves");
    assert!(bytes <= 400 * moves, "{} bytes a move", bytes / moves);
}
