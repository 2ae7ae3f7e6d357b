//! The host's pause, and the announcement.

use parlor_protocol::{Order, Refusal, Request, Text};
use parlor_tests::games::{craps, pig, winner_stays};
use parlor_tests::{InProcessServer, TestClient};

use crate::admin::{KEY, order, refusal};
use crate::{HOUR, MINUTE, seconds_pass, seconds_until};

async fn room() -> InProcessServer {
    InProcessServer::with_config(|config| config.host_key = Some(KEY)).await
}

/// Ben has not bet yet.
async fn waiting_for_ben(server: &InProcessServer) -> [TestClient; 2] {
    let [mut ann, ben] = server.table(craps(2), ["Ann", "Ben"]).await;
    ann.answers("5").await;
    [ann, ben]
}

#[tokio::test(start_paused = true)]
async fn a_question_goes_on_with_the_time_that_it_had_and_at_least_five_seconds() {
    for (used, left) in [(45, 15), (58, 5)] {
        let server = room().await;
        let _players = waiting_for_ben(&server).await;
        seconds_pass(used).await;
        order(&server, Order::Pause(None)).await;
        seconds_pass(HOUR).await;
        let mut ben = server.client("Ben").await;
        assert_eq!(ben.is_asked().await.seconds_left, None);
        order(&server, Order::Resume).await;
        ben.receives("Play goes on.").await;
        ben.catch_up().await;
        assert_eq!(ben.is_asked().await.seconds_left, Some(left));
        assert_eq!(seconds_until(ben.receives("Ben runs out of time.")).await, u64::from(left));
    }
}

#[tokio::test(start_paused = true)]
async fn a_move_is_refused_and_the_very_same_one_counts_afterwards() {
    let server = room().await;
    let [mut ann, mut ben] = waiting_for_ben(&server).await;
    let (chosen, table) = (ben.prepares("5").await, ben.table().id);
    order(&server, Order::Pause(Some(Text::lossy("Eyes here")))).await;
    ann.receives("The host has paused the room: Eyes here").await;
    for request in [Request::Move(chosen), Request::Repeat { table, chosen }] {
        assert_eq!(ben.is_refused(request).await, Refusal::Paused);
    }
    order(&server, Order::Resume).await;
    ben.does(Request::Move(chosen)).await;
    ann.receives("Ben bets").await;
}

#[tokio::test(start_paused = true)]
async fn no_game_begins_and_no_one_gives_up_a_seat_for_one() {
    let server = room().await;
    let [mut ann] = server.table(craps(2), ["Ann"]).await;
    let (mut ben, from) = (server.client("Ben").await, ann.table().code);
    order(&server, Order::Pause(None)).await;
    for request in [Request::Open(pig(20).into()), Request::Join(from)] {
        assert_eq!(ben.is_refused(request).await, Refusal::Paused);
    }
    let game = pig(20);
    for request in [Request::Start, Request::Invite { from, game }, Request::Regroup { from, game }]
    {
        assert_eq!(ann.is_refused(request).await, Refusal::Paused);
    }
    ann.does(Request::Join(from)).await;
    ben.does(Request::Watch(from)).await;
}

#[tokio::test(start_paused = true)]
async fn it_outlasts_the_server_and_a_latecomer_is_told() {
    let server = room().await;
    let _players = waiting_for_ben(&server).await;
    order(&server, Order::Pause(Some(Text::lossy("Eyes here")))).await;
    order(&server, Order::Announce(Text::lossy("Page 5"))).await;
    let server = server.restart().await;
    let told = ["The host has paused the room: Eyes here", "[host]: Page 5"];
    assert_eq!(server.client("Cy").await.unread_lines().await, told);
    let (_ann, mut ben) = (server.client("Ann").await, server.client("Ben").await);
    seconds_pass(48 * HOUR).await;
    order(&server, Order::Resume).await;
    assert_eq!(seconds_until(ben.receives("Ben runs out of time.")).await, MINUTE);
    order(&server, Order::TakeDown).await;
    assert!(server.client("Di").await.unread_lines().await.is_empty());
}

#[tokio::test(start_paused = true)]
async fn a_phone_that_slept_through_it_keeps_its_turn_in_the_queue() {
    let server = room().await;
    let [mut ann, _ben, cy, _di] = server.table(winner_stays(20), ["Ann", "Ben", "Cy", "Di"]).await;
    let id = cy.welcome.you.id;
    order(&server, Order::Pause(None)).await;
    drop(cy);
    seconds_pass(10 * MINUTE).await;
    ann.does(Request::Leave(ann.table().code)).await;
    order(&server, Order::Resume).await;
    let mut cy = server.client("Cy").await;
    cy.catch_up().await;
    assert!(cy.table().seat_of(id).is_some(), "{:?}", cy.table().queue());
}

#[tokio::test(start_paused = true)]
async fn an_empty_announcement_is_refused_and_leaves_the_last_one() {
    let server = room().await;
    order(&server, Order::Announce(Text::lossy("Page 5"))).await;
    for empty in ["", "  ", "\u{3164}\u{200b}"] {
        let refused = refusal(&server, Order::Announce(Text::lossy(empty))).await;
        assert_eq!(refused, Refusal::EmptyAnnouncement, "{empty:?}");
    }
    assert_eq!(server.client("Ann").await.unread_lines().await, ["[host]: Page 5"]);
}
