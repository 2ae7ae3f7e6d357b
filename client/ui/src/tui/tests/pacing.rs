//! The show: one card at a time, and nothing ahead of its cause.

use std::time::Duration;

use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use tokio::time::timeout;

use super::screen::Screen;
use crate::tests::server::TestServer;

/// Ann has 18, and has bet $10 of $100. The dealer will draw 4, 7 and 11.
async fn about_to_stand() -> Screen {
    let room = TestServer::rehearsing("10,8,4,7,11").await;
    let mut ann = room.player("Ann", "twentyone --seats 1").await;
    ann.plays("\n\ny").await.sees("Another card?");
    ann
}

/// Checks that each of `steps` first shows in a later picture than the one before it.
async fn unfolds(screen: &mut Screen, steps: &[&str]) {
    let mut frames = Vec::new();
    for _ in 0..60 {
        frames.push(screen.text());
        screen.waits(Duration::from_millis(100)).await;
    }
    let first_in = |step: &&str| frames.iter().position(|frame| frame.contains(step));
    let firsts: Vec<_> = steps.iter().map(first_in).collect();
    assert!(firsts[0].is_some() && firsts.is_sorted_by(|a, b| a < b), "{steps:?} at {firsts:?}");
}

#[tokio::test(start_paused = true)]
async fn the_dealer_draws_one_card_at_a_time_and_the_money_moves_last() {
    for result in ["wins $10.00", "$110.00"] {
        let steps = ["stands on 18", "draws 4", "draws 7", "draws 11", result, "Play again?"];
        unfolds(about_to_stand().await.presses("n").await, &steps).await;
    }
}

#[tokio::test(start_paused = true)]
async fn the_computer_rolls_one_die_at_a_time() {
    let room = TestServer::rehearsing("2,6,5,3").await;
    let mut ann = room.player("Ann", "pig --target 50 --computer").await;
    let steps = ["Ann holds", "rolls 6", "rolls 5", "Computer holds", "Ann rolls 3", "Roll or"];
    unfolds(ann.watches().await.presses("h").await, &steps).await;
}

#[tokio::test(start_paused = true)]
async fn a_shared_keyboard_sees_each_roll_once_and_in_its_turn() {
    let room = TestServer::rehearsing("4,4,2,3,2,6").await;
    let mut both = room.client("--server here --name Ann --name Ben craps --seats 2").await;
    both.plays("\n").await.sees("Ben: Bet").presses("\n").await;
    unfolds(&mut both, &["Ben bets", "4 + 4", "2 + 3", "2 + 6", "wins $", "Play again?"]).await;
    assert_eq!(both.story().iter().filter(|line| line.contains("rolls")).count(), 3);
}

#[tokio::test(start_paused = true)]
async fn a_key_that_skips_is_never_a_move() {
    // From the first card to just before the question, with keys that would answer it or leave.
    for key in ["y", "n", "\n", "q", " "] {
        for millis in [0, 1000, 2400, 3000] {
            let mut ann = about_to_stand().await;
            ann.presses("n").await.waits(Duration::from_millis(millis)).await;
            ann.sees("any key skip ahead").presses(key).await.sees("Play again?");
            ann.waits(Duration::from_secs(5)).await.sees("y play again");
            ann.sees("bank $110.00").does_not_see("Round 2").does_not_see("Leave the table?");
        }
    }
}

#[tokio::test(start_paused = true)]
async fn releasing_a_key_neither_moves_nor_skips() {
    let release = KeyEventKind::Release;
    let n = Event::Key(KeyEvent::new_with_kind(KeyCode::Char('n'), KeyModifiers::NONE, release));
    let mut ann = about_to_stand().await;
    ann.gets(n.clone()).await.sees("Another card?");
    ann.presses("n").await.gets(n).await.sees("skip ahead").does_not_see("Dealer draws");
}

#[tokio::test(start_paused = true)]
async fn an_answer_that_is_half_typed_outlasts_the_cards_of_others() {
    let room = TestServer::rehearsing("10,4,7,11").await;
    let mut ann = room.player("Ann", "twentyone").await;
    ann.plays("s\n\n").await;
    let mut ben = room.player("Ben", &ann.join()).await;
    ben.presses("2").await;
    ann.presses("n").await;
    ben.presses("5").await.does_not_see("Dealer draws").sees("Starting money: 25");
    ben.plays("\n").await.sees("bank $25.00");
}

#[tokio::test(start_paused = true)]
async fn a_table_that_ends_stays_in_view_until_a_key() {
    let room = TestServer::rehearsing("10,10,11").await;
    let mut ann = room.player("Ann", "").await;
    ann.plays("/twentyone --seats 1\n5\n\nyy").await.sees("31, bust").sees("any key go on");
    ann.does_not_see("watching")
        .presses("\n")
        .await
        .sees("Ann cashes out")
        .sees("The move to learn from");
    ann.presses("\n").await.sees("No tables yet");

    let mut ann = room.player("Ann", "pig --target 50").await;
    room.player("Ben", &ann.join()).await.plays("qy").await;
    ann.watches().await.sees("Ann wins!").sees("Ben  left").does_not_see("offline");
    assert!(ann.waits(Duration::from_secs(8)).await.session.model.has_exited());
}

#[tokio::test(start_paused = true)]
async fn only_a_running_clock_wakes_a_client_at_a_table() {
    let hour = Duration::from_secs(3600);
    assert!(timeout(hour, about_to_stand().await.session.next_timer()).await.is_err());

    let room = TestServer::rehearsing("6").await;
    let mut ann = room.player("Ann", "pig --target 50").await;
    let _ben = room.player("Ben", &ann.join()).await;
    ann.watches().await.sees("0:59").waits(Duration::from_secs(15)).await.sees("0:44");
}
