//! No idle or absent player holds up a table, and no table plays on by itself.

use parlor_protocol::{Question, Refusal, Request, ServerMessage};
use parlor_tests::games::{craps, pig, twentyone};
use parlor_tests::{InProcessServer, TestClient};

use crate::{HOUR, MINUTE, seconds_pass, seconds_until, server_sleeps};

/// Ann and Ben at Craps, where every first roll wins. Ben has let two questions run out.
async fn with_ben_away() -> (InProcessServer, TestClient, TestClient) {
    let server = InProcessServer::rehearsing(&"3,4,".repeat(20)).await;
    let [mut ann, ben] = server.table(craps(2), ["Ann", "Ben"]).await;
    ann.answers("5;y").await;
    ann.receives("Ben runs out of time again, and is away").await;
    (server, ann, ben)
}

#[tokio::test(start_paused = true)]
async fn a_question_has_a_minute_with_a_warning_near_the_end() {
    let [mut ann, mut ben] = InProcessServer::start().await.table(craps(2), ["Ann", "Ben"]).await;
    ann.answers("5").await;
    ann.receives("Ann bets").await;
    assert_eq!(ben.is_asked().await.seconds_left, Some(60));
    let late = ben.prepares("5").await;
    assert_eq!(seconds_until(ben.receives("10 seconds left")).await, 50);
    assert!(ann.unread_lines().await.is_empty());
    assert_eq!(seconds_until(ben.receives("Ben runs out of time.")).await, 10);
    ben.receives("Ben sits this round out.").await;
    assert_eq!(ben.is_refused(Request::Move(late)).await, Refusal::Stale);
}

#[tokio::test(start_paused = true)]
async fn reconnecting_buys_no_time() {
    let server = InProcessServer::start().await;
    let [_ann, _ben] = server.table(craps(2), ["Ann", "Ben"]).await;
    seconds_pass(45).await;
    assert_eq!(server.client("Ben").await.is_asked().await.seconds_left, Some(15));
}

#[tokio::test(start_paused = true)]
async fn a_dropped_link_does_not_rescue_a_bad_hand() {
    let server = InProcessServer::rehearsing("10,6,10,10").await;
    let [mut ann, mut ben] = server.table(twentyone(2), ["Ann", "Ben"]).await;
    ben.answers("50").await;
    ann.answers("20;15;hit").await;
    drop(ann);
    assert_eq!(seconds_until(ben.receives("Ann stands on 16.")).await, MINUTE);
    ben.receives("Ann loses $15.00.").await;
}

#[tokio::test(start_paused = true)]
async fn whoever_never_names_their_money_gives_up_the_seat() {
    let [mut ann, _ben] = InProcessServer::start().await.table(twentyone(2), ["Ann", "Ben"]).await;
    ann.answers("20").await;
    assert_eq!(
        seconds_until(ann.receives("Ben did not answer, and gives up the seat.")).await,
        MINUTE
    );
    assert_eq!(ann.is_asked().await.seconds_left, None);
}

#[tokio::test(start_paused = true)]
async fn at_pig_the_clock_holds_and_declines_a_rematch() {
    let [mut ann, mut ben] =
        InProcessServer::rehearsing("4,6").await.table(pig(6), ["Ann", "Ben"]).await;
    ann.answers("ready").await;
    ben.answers("ready").await;
    assert_eq!(seconds_until(ben.receives("Ann holds: score 4.")).await, MINUTE);
    ben.answers("y").await;
    assert_eq!(seconds_until(ben.receives("The table closes.")).await, MINUTE);
}

#[tokio::test(start_paused = true)]
async fn no_one_waits_for_a_player_who_is_away() {
    let (_server, mut ann, _ben) = with_ben_away().await;
    assert_eq!(seconds_until(ann.answers("5;y;5;y;5")).await, 0);
}

#[tokio::test(start_paused = true)]
async fn a_key_or_a_new_connection_ends_being_away() {
    for by_key in [true, false] {
        let (server, mut ann, mut ben) = with_ben_away().await;
        ann.answers("5").await;
        if by_key {
            ben.does(Request::Here).await;
        } else {
            ben = server.client("Ben").await;
        }
        ann.receives("Ben is back.").await;
        ann.answers("y").await;
        assert_eq!(ben.is_asked().await.seconds_left, Some(60));
    }
}

#[tokio::test(start_paused = true)]
async fn five_minutes_away_cashes_a_player_out_and_they_are_told_later() {
    let (server, mut ann, ben) = with_ben_away().await;
    drop(ben);
    for answer in ["5", "y", "5", "y", "5", "y"] {
        seconds_pass(45).await;
        ann.answers(answer).await;
    }
    assert_eq!(seconds_until(ann.receives("Ben leaves.")).await, 5 * MINUTE - 6 * 45);
    let mut ben = server.client("Ben").await;
    let parting = ben.welcome.missed.clone().unwrap();
    assert!(parting.lines.iter().any(|line| line.as_str() == "Ben leaves. Net: $0.00."));
    ben.does(Request::Leave(parting.table)).await;
    assert_eq!(server.client("Ben").await.welcome.missed, None);
}

#[tokio::test(start_paused = true)]
async fn a_table_where_all_are_away_pauses() {
    let [mut ann, _ben] = InProcessServer::start().await.table(craps(2), ["Ann", "Ben"]).await;
    seconds_pass(3 * MINUTE).await;
    ann.receives("Ben runs out of time again").await;
    ann.unread_lines().await;
    seconds_pass(HOUR).await;
    assert_eq!((ann.unread_lines().await, ann.table().seated().len()), (vec![], 2));
}

#[tokio::test(start_paused = true)]
async fn a_broke_player_does_not_keep_a_table_playing() {
    let server = InProcessServer::rehearsing("10,10,10").await;
    let [mut ann, mut ben] = server.table(twentyone(2), ["Ann", "Ben"]).await;
    ben.answers("50").await;
    ann.answers("20;20;hit;hit").await;
    ann.receives("Ann has $0.00.").await;
    drop(ben);
    seconds_pass(HOUR).await;
    assert!(ann.unread_lines().await.is_empty());
}

#[tokio::test(start_paused = true)]
async fn an_empty_table_keeps_its_seats_for_a_day() {
    let server = InProcessServer::start().await;
    let asked = server.table(craps(2), ["Ann", "Ben"]).await[0].is_asked().await;
    seconds_pass(24 * HOUR - 1).await;
    assert_eq!(server.client("Ann").await.is_asked().await, asked);
    seconds_pass(24 * HOUR + 1).await;
    let welcome = server.client("Ann").await.welcome;
    assert_eq!((welcome.seat, welcome.missed.is_some()), (None, true));
}

#[tokio::test(start_paused = true)]
async fn a_person_alone_has_no_clock() {
    let [mut ann] = InProcessServer::start().await.table(twentyone(1), ["Ann"]).await;
    seconds_pass(HOUR).await;
    let ask = ann.is_asked().await;
    assert_eq!((ask.question, ask.seconds_left), (Question::StartingMoney, None));
}

#[tokio::test(start_paused = true)]
async fn with_no_turn_time_nothing_expires() {
    let server = InProcessServer::with_config(|config| config.turn_time = None).await;
    server.table(craps(2), ["Ann", "Ben"]).await;
    seconds_pass(50 * HOUR).await;
    assert_eq!(server.client("Ann").await.is_asked().await.seconds_left, None);
}

#[tokio::test(start_paused = true)]
async fn a_restart_starts_the_clocks_afresh() {
    let server = InProcessServer::start().await;
    let [mut ann, _ben] = server.table(craps(2), ["Ann", "Ben"]).await;
    let asked = ann.is_asked().await;
    seconds_pass(55).await;
    let server = server.restart().await;
    seconds_pass(HOUR).await;
    assert_eq!(server.client("Ann").await.is_asked().await, asked);
}

#[tokio::test(start_paused = true)]
async fn a_sleep_starts_the_clocks_afresh_and_everyone_is_told() {
    for sleep_time in [5, 65, 25 * HOUR - 1] {
        let server = InProcessServer::start().await;
        let [mut ann, _ben] = server.table(craps(2), ["Ann", "Ben"]).await;
        let asked = ann.is_asked().await;
        seconds_pass(30).await;
        ann.messages.clear();
        server_sleeps(sleep_time).await;
        assert_eq!(
            seconds_until(ann.receives("Ann runs out of time.")).await,
            MINUTE,
            "{sleep_time}"
        );
        let told = &ann.messages[0];
        assert!(matches!(told, ServerMessage::Update(it) if it.asks[0] == asked), "{told:?}");
    }
}

#[tokio::test(start_paused = true)]
async fn a_sleep_costs_no_one_a_seat() {
    let (server, mut ann, ben) = with_ben_away().await;
    drop(ben);
    server_sleeps(HOUR).await;
    ann.answers("5").await;
    assert_eq!(ann.table().seated().len(), 2);

    drop(ann);
    seconds_pass(1).await;
    server_sleeps(72 * HOUR).await;
    assert!(server.client("Ann").await.welcome.seat.is_some());
}

#[tokio::test(start_paused = true)]
async fn a_sleep_is_no_wait_for_the_opener() {
    let [_ann, mut ben] = InProcessServer::start().await.table(craps(4), ["Ann", "Ben"]).await;
    let too_soon = ben.is_refused(Request::Start).await;
    server_sleeps(HOUR).await;
    seconds_pass(0).await;
    assert_eq!(ben.is_refused(Request::Start).await, too_soon);
}

#[tokio::test(start_paused = true)]
async fn a_room_is_deserted_ten_minutes_after_its_last_player_has_gone() {
    let server = InProcessServer::start().await;
    let visit = async {
        seconds_pass(9 * MINUTE).await;
        let mut ann = server.client("Ann").await;
        for _ in 0..30 * MINUTE {
            seconds_pass(1).await;
            ann.catch_up().await;
        }
    };
    let (seconds, ()) = tokio::join!(seconds_until(server.inner.deserted()), visit);
    assert!((49 * MINUTE - 1..=49 * MINUTE).contains(&seconds), "{seconds}");
}
