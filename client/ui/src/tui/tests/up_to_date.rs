//! What is on the screen is true now, and the turn is never hidden.

use std::time::Duration;

use parlor_core::{Input, Tone};

use crate::tests::server::TestServer;

#[tokio::test(start_paused = true)]
async fn a_hint_goes_with_its_position_and_not_with_another_players_move() {
    let room = TestServer::rehearsing("5,6,2").await;
    let mut ann = room.player("Ann", "twentyone --seats 2 --together").await;
    let mut ben = room.player("Ben", &ann.join()).await;
    for _ in 0..2 {
        ann.plays("\n").await;
        ben.plays("\n").await;
    }
    ann.plays("i").await;
    let hint =
        ann.session.ui.story.iter().find(|line| line.tone == Tone::Hint).unwrap().text.clone();
    ben.plays("/say Hm\n").await;
    let _cy = room.player("Cy", &ann.join().replace("join", "watch")).await;
    assert!(ann.watches().await.story().contains(&hint.as_str()));
    assert!(!ann.plays("y").await.story().contains(&hint.as_str()));
}

#[tokio::test(start_paused = true)]
async fn a_hint_shows_its_advice_and_keeps_its_figures_for_those_who_ask() {
    let room = TestServer::rehearsing("2,3").await;
    let mut ann = room.player("Ann", "pig --target 50 --hints").await;
    let mut ben = room.player("Ben", &ann.join()).await;
    ann.watches().await;
    ben.watches()
        .await
        .plays("i")
        .await
        .sees("The best move for Ann is to roll.")
        .does_not_see("%");
    ben.plays("f").await.sees("Chance to win: roll");
    ann.plays("r").await;
    ben.watches().await.does_not_see("Chance to win").does_not_see("best move");
}

#[tokio::test(start_paused = true)]
async fn an_invitation_goes_when_its_table_does_and_a_second_does_not_replace_it() {
    let room = TestServer::with(|_| {}).await;
    let mut ann = room.player("Ann", "craps").await;
    let (mut ben, mut cy) =
        (room.player("Ben", &ann.join()).await, room.player("Cy", &ann.join()).await);
    let first = ann.plays("/invite pig\n").await.session.model.table_view().unwrap().code;
    let second = ben.plays("/invite craps\n").await.session.model.table_view().unwrap().code;
    cy.plays("a\n").await;
    let which = format!("Say which invitation: /accept {first}, or /accept {second}.");
    assert_eq!(cy.story().last(), Some(&which.as_str()));
    ben.plays("q").await;
    cy.watches().await.sees(&format!("a go to {first}"));
    ann.plays("q").await;
    cy.watches().await.does_not_see("a go to").sees("has ended");
}

#[tokio::test(start_paused = true)]
async fn the_question_and_its_clock_show_whatever_is_open() {
    for keys in ["?", "t", "/", "q", "/standings\n", "/pin\n"] {
        let room = TestServer::rehearsing("6").await;
        let mut ann = room.player("Ann", "pig --target 50").await;
        let _ben = room.player("Ben", &ann.join()).await;
        ann.watches().await.does_not_see("Your turn").plays(keys).await;
        ann.waits(Duration::from_secs(12))
            .await
            .sees("Your turn (0:4")
            .sees("Roll or hold? (you 0");
    }
}

#[tokio::test(start_paused = true)]
async fn the_bell_rings_behind_a_warning() {
    let room = TestServer::rehearsing("2,2").await;
    let mut ann = room.player("Ann", "pig --target 50").await;
    let mut ben = room.player("Ben", &ann.join()).await;
    assert_eq!(ben.plays("q").await.sees("Leave the table?").bells, 0);
    ann.plays("h").await;
    assert_eq!(ben.watches().await.bells, 1);
}

#[tokio::test(start_paused = true)]
async fn someone_whose_own_question_is_covered_is_not_said_to_be_waiting_for_others() {
    let room = TestServer::rehearsing("6").await;
    let mut ann = room.player("Ann", "pig --target 5").await;
    let _ben = room.player("Ben", &ann.join()).await;
    ann.watches().await.sees("Play again?").plays("⎋").await;
    ann.sees("Leave the table?").sees("Your turn").does_not_see("Waiting for Ben");
}

#[tokio::test(start_paused = true)]
async fn typing_help_opens_the_same_help_as_its_key() {
    let mut ann = TestServer::with(|_| {}).await.player("Ann", "").await;
    let by_key = ann.plays("?").await.text();
    assert_eq!(ann.plays("q/Help \n").await.sees("Esc close").text(), by_key);
}

#[tokio::test(start_paused = true)]
async fn an_open_ladder_keeps_up_and_a_late_answer_does_not_open_it_again() {
    let room = TestServer::with(|_| {}).await;
    let mut host = room.client("host --name Tess").await;
    let mut ann = room.player("Ann", "").await;
    ann.presses("l").await.sees("The ladder has no bots.");
    host.presses("/close-ladder\n").await;
    ann.waits(Duration::from_secs(2)).await.sees("The ladder has no bots, and is closed.");
    ann.presses("⎋").await.receives(Input::RefreshLadder).await.does_not_see("The ladder has");
}
