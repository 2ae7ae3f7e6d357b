//! What the projector is given to show.

use parlor_protocol::{Order, Reaction, Request, Rounds, Target};
use parlor_tests::Script;
use parlor_tests::strategy::Steady;
use serde_json::{Value, json};

use super::setting_up::*;
use crate::seconds_until;

fn shows(board: &Value, code: &str) -> bool {
    let games = board["highlights"]["games"].as_array();
    games.is_some_and(|all| all.iter().any(|it| it["table"]["code"] == code))
}

#[tokio::test(start_paused = true)]
async fn the_closest_game_is_brought_on_and_stays_until_its_end_has_been_seen() {
    let opening = Order::OpenTournament { target: Target::clamped(100), rounds: Rounds::MIN };
    let names = ["A1", "B2", "C3", "D4", "E5", "F6", "G7", "H8", "J9", "K10"];
    let (server, mut host, players) = started(opening, names).await;
    let mut board = Script::open(&server, "board").await;
    board.sends(json!({})).await;
    let first = board.until(|it| it["highlights"]["games"][3].is_object()).await.pop().unwrap();
    let mut unseen = Vec::new();
    for mut player in players {
        player.is_asked().await;
        if !shows(&first, player.table().code.as_str()) {
            unseen.push(player);
        }
    }
    assert_eq!(unseen.len(), 2, "four of the five games are shown");

    let code = unseen[0].table().code;
    while !shows(&board.next().await.unwrap(), code.as_str()) {
        for player in &mut unseen {
            while player.moves_if_asked(Steady { hold_at: 20, plays_again: false }).await {}
        }
        assert!(unseen[0].seat().is_some(), "it has ended unseen");
    }
    host.does(Request::Watch(code)).await;
    host.does(Request::React(Reaction::Clap)).await;
    board.until(|it| it["highlights"].to_string().contains("clap")).await;

    unseen[0].does(Request::Leave(code)).await;
    let result = board.until(|it| it["highlights"]["results"][0].is_object()).await.pop().unwrap();
    assert!(shows(&result, code.as_str()));
    let result = &result["highlights"]["results"][0];
    assert_eq!(result["winner"]["name"], unseen[1].welcome.you.name.as_str());
    assert_eq!(result["words"], "won by forfeit");
    assert!((3..=5).contains(&seconds_until(board.until(|it| !shows(it, code.as_str()))).await));
}
