//! A winner-stays table's queue, among connections, clocks and the host's controls.

use parlor_protocol::{Refusal, Request};
use parlor_tests::games::{craps, winner_stays};
use parlor_tests::{InProcessServer, Script, TestClient};
use serde_json::json;

use crate::{HOUR, MINUTE, seconds_pass, seconds_until};

/// Ann has beaten Ben, and Cat and Dan wait.
async fn after_one_game() -> (InProcessServer, [TestClient; 4]) {
    let server = InProcessServer::rehearsing("6,2,2,2,2,2,2").await;
    let mut players = server.table(winner_stays(5), ["Ann", "Ben", "Cat", "Dan"]).await;
    for player in &mut players[..2] {
        player.answers("ready").await;
    }
    (server, players)
}

#[tokio::test(start_paused = true)]
async fn a_place_in_the_queue_is_ones_only_place_and_is_listed() {
    let (server, [ann, _ben, mut cat, _dan]) = after_one_game().await;
    let code = ann.table().code;
    assert_eq!(
        cat.is_refused(Request::Open(craps(1).into())).await,
        Refusal::AlreadySeated { code }
    );
    assert_eq!(cat.tables(None).await.items[0].queued(), 2);
    assert_eq!(server.client("Dan").await.welcome.seat, Some(code));
    cat.does(Request::Leave(code)).await;
    assert_eq!(cat.tables(None).await.items[0].queued(), 1);
    cat.opens(craps(1)).await;
}

#[tokio::test(start_paused = true)]
async fn someone_who_is_offline_at_their_turn_is_passed_over_and_told_on_coming_back() {
    let (server, [_ann, mut ben, cat, mut dan]) = after_one_game().await;
    drop(cat);
    seconds_pass(1).await;
    ben.answers("y").await;
    dan.receives("Dan sits down.").await;
    let welcome = server.client("Cat").await.welcome;
    let told = welcome.missed.unwrap().lines;
    assert!(
        told.iter().any(|it| it.as_str() == "Cat is offline, and is out of the queue."),
        "{told:?}"
    );
    assert_eq!(welcome.seat, None);
}

#[tokio::test(start_paused = true)]
async fn after_a_restart_the_queue_has_time_to_reconnect() {
    for (seconds, line) in [(14, "Cat sits down."), (16, "Cat is offline")] {
        let (server, _players) = after_one_game().await;
        let server = server.restart().await;
        seconds_pass(seconds).await;
        let mut ben = server.client("Ben").await;
        ben.answers("y").await;
        ben.receives(line).await;
    }
}

#[tokio::test(start_paused = true)]
async fn the_clocks_run_for_the_queue_though_both_players_have_gone_offline() {
    let (_server, [ann, ben, mut cat, _dan]) = after_one_game().await;
    drop([ann, ben]);
    assert_eq!(seconds_until(cat.receives("Dan sits down.")).await, MINUTE);
}

#[tokio::test(start_paused = true)]
async fn a_table_with_no_one_present_keeps_its_queue_for_a_day() {
    for (hours, is_kept) in [(23, true), (25, false)] {
        let (server, players) = after_one_game().await;
        drop(players);
        seconds_pass(hours * HOUR).await;
        assert_eq!(server.client("Dan").await.welcome.seat.is_some(), is_kept);
    }
}

#[tokio::test(start_paused = true)]
async fn the_opener_can_remove_someone_from_the_queue_for_good() {
    let (_server, [mut ann, _ben, mut cat, _dan]) = after_one_game().await;
    ann.does(Request::Remove(cat.welcome.you.id)).await;
    cat.receives("Cat is removed from the queue.").await;
    for request in [Request::Join, Request::Watch] {
        assert_eq!(cat.is_refused(request(ann.table().code)).await, Refusal::RemovedFromTable);
    }
}

#[tokio::test(start_paused = true)]
async fn playing_again_after_leaving_rejoins_the_queue() {
    let (_server, [ann, mut ben, _cat, _dan]) = after_one_game().await;
    let from = ann.table().code;
    ben.answers("n").await;
    ben.does(Request::Regroup { from, game: winner_stays(5) }).await;
    assert_eq!((ben.table().code, ben.table().queue().last()), (from, Some(&ben.welcome.you)));
}

#[tokio::test(start_paused = true)]
async fn someone_in_the_queue_is_shown_as_offline_until_they_are_back() {
    let (server, [ann, _ben, cat, _dan]) = after_one_game().await;
    drop(cat);
    seconds_pass(1).await;
    let mut eve = Script::player(&server, "Eve").await;
    let watched = eve.does(json!({"watch": ann.table().code})).await;
    let absences = [0, 1].map(|place| &watched[0]["queue"][place]["absence"]);
    assert_eq!(absences, [&json!("offline"), &json!(null)]);
    let _cat = server.client("Cat").await;
    assert_eq!(
        eve.next().await.unwrap()["queue"][0],
        json!({"id": 3, "name": "Cat", "is_own": false, "absence": null})
    );
}
