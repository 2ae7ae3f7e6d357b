//! One press makes one move.

use std::time::Duration;

use super::screen::Screen;
use crate::tests::server::TestServer;

const DOUBLE_PRESS_GAPS: [u64; 4] = [0, 60, 200, 350];

fn millis(count: u64) -> Duration {
    Duration::from_millis(count)
}

/// Ann has rolled one 2, and will roll no other number.
async fn at_pig() -> Screen {
    let room = TestServer::rehearsing(&["2"; 60].join(",")).await;
    let mut ann = room.player("Ann", "pig --target 200 --computer").await;
    ann.watches().await.sees("turn 2)");
    ann
}

#[tokio::test(start_paused = true)]
async fn a_second_key_does_not_answer_the_question_that_the_first_has_brought() {
    for gap in DOUBLE_PRESS_GAPS {
        for second in ["r", "h"] {
            let mut ann = at_pig().await;
            ann.presses("r").await.waits(millis(gap)).await.hits(second).await.sees("turn 4)");
        }
        // Here the two questions have the very same words.
        let mut ann =
            TestServer::rehearsing("2,3,4").await.player("Ann", "twentyone --seats 1").await;
        ann.plays("\n\n").await.presses("y").await.waits(millis(gap)).await.hits("y").await;
        ann.watches().await.sees("total 5").does_not_see("total 9");
    }
}

#[tokio::test(start_paused = true)]
async fn a_second_enter_takes_no_suggestion_and_a_second_q_does_not_quit() {
    for gap in DOUBLE_PRESS_GAPS {
        let mut ann = TestServer::with(|_| {}).await.player("Ann", "").await;
        ann.plays("/twentyone --seats 1\n").await.presses("50\n").await;
        ann.waits(millis(gap)).await.hits("\n").await.sees("Bet (you have $50.00)");

        let mut ben = TestServer::with(|_| {}).await.player("Ben", "").await;
        ben.plays("/craps\n").await.presses("q").await.waits(millis(gap)).await.hits("q").await;
        assert!(!ben.sees("Quick play").session.model.has_exited());
    }
}

#[tokio::test(start_paused = true)]
async fn someone_who_rolls_twice_a_second_is_not_held_up() {
    let mut ann = at_pig().await;
    for _ in 0..10 {
        ann.waits(millis(495)).await.hits("r").await;
    }
    ann.sees("turn 22)");
}

#[tokio::test(start_paused = true)]
async fn a_key_that_is_held_down_rolls_once() {
    let mut ann = at_pig().await;
    ann.presses("r").await.waits(millis(250)).await;
    for _ in 0..60 {
        ann.hits("r").await.waits(millis(30)).await;
    }
    ann.sees("turn 4)");
}

#[tokio::test(start_paused = true)]
async fn a_key_that_was_on_its_way_down_does_not_answer_a_question_that_has_just_come() {
    let room = TestServer::rehearsing("2,3,4").await;
    let mut ann = room.player("Ann", "pig --target 50").await;
    let mut ben = room.player("Ben", &ann.join()).await;
    ben.watches().await;
    ann.plays("h").await;
    ben.watches().await.sees("turn 3)").waits(millis(100)).await.hits("r").await.sees("turn 3)");
    ben.waits(millis(150)).await.hits("r").await.sees("turn 7)");
}

#[tokio::test(start_paused = true)]
async fn typing_and_choosing_take_every_key() {
    let mut ann = TestServer::with(|_| {}).await.player("Ann", "").await;
    ann.presses("t").await.hits("aaa  !!\n").await.sees("Ann: aaa");
    ann.presses("3").await.hits("↓↓←←←").await.sees("‹ 1 ›");
}
