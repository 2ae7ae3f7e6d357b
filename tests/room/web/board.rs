use futures_util::{SinkExt, StreamExt};
use parlor_protocol::Settings;
use parlor_tests::games::{craps, pig};
use parlor_tests::{InProcessServer, Script};
use serde_json::json;
use tokio_tungstenite::tungstenite::Message;

use crate::seconds_until;

#[tokio::test(start_paused = true)]
async fn the_board_follows_public_tables_and_never_shows_a_private_one() {
    let server = InProcessServer::start().await;
    let mut ann = server.client("Ann").await;
    let secret = ann.opens(Settings { game: pig(20), private: true }).await;
    let mut board = Script::open(&server, "board").await;
    assert_eq!(board.asks(json!({})).await["link"], "http://192.0.2.2:21021");
    assert_eq!(board.next().await.unwrap()["tables"]["items"], json!([]));

    let [ben] = server.table(craps(2), ["Ben"]).await;
    let latest = board.until(|it| it["players"] == 2).await.pop().unwrap();
    assert_eq!(latest["tables"]["items"][0]["code"], ben.table().code.as_str());
    assert!(!latest.to_string().contains(secret.as_str()) && !latest.to_string().contains("Ann"));
}

#[tokio::test(start_paused = true)]
async fn the_board_follows_the_score_at_pig() {
    let server = InProcessServer::rehearsing("6,5,4").await;
    let mut board = Script::open(&server, "board").await;
    board.sends(json!({})).await;
    let [mut ann, mut ben] = server.table(pig(20), ["Ann", "Ben"]).await;
    ben.answers("ready").await;
    ann.answers("ready;hold").await;
    ben.answers("hold").await;
    let scores = json!({ann.table().code.as_str(): [6, 5]});
    assert!(seconds_until(board.until(|it| it["scores"] == scores)).await <= 1);
}

#[tokio::test(start_paused = true)]
async fn a_closed_room_shows_nothing_without_its_password_and_slows_guesses() {
    let server =
        InProcessServer::with_config(|config| config.password = Some("owl".to_owned().into()))
            .await;
    let try_with = async |password| {
        let mut board = Script::open(&server, "board").await;
        let first = board.asks(json!({"password": password})).await;
        assert_eq!(board.next().await.is_some(), first["type"] == "room");
        first
    };
    assert_eq!(try_with(None).await["refusal"], "password_needed");
    assert_eq!(try_with(Some("owl")).await["type"], "room");
    for _ in 0..5 {
        assert_eq!(try_with(Some("cat")).await["refusal"], "wrong_password");
    }
    assert_eq!(try_with(Some("owl")).await["refusal"], json!({"slow_down": {"seconds": 15}}));
}

#[tokio::test(start_paused = true)]
async fn a_board_that_has_gone_dead_is_dropped() {
    let server = InProcessServer::start().await;
    let mut board = Script::open(&server, "board").await;
    board.sends(json!({})).await;
    // Below the WebSocket, nothing answers a ping.
    let mut nowhere = tokio::io::sink();
    assert_eq!(seconds_until(tokio::io::copy(board.0.get_mut(), &mut nowhere)).await, 12);
}

#[tokio::test(start_paused = true)]
async fn a_scripts_own_pings_are_answered_however_long_it_looks() {
    let server = InProcessServer::start().await;
    let mut board = Script::open(&server, "board").await;
    board.sends(json!({})).await;
    for _ in 0..30 {
        board.0.send(Message::Ping("there?".into())).await.unwrap();
        let pong = async { while !board.0.next().await.unwrap().unwrap().is_pong() {} };
        assert!(seconds_until(pong).await <= 3);
    }
}
