//! The ladder of Pig bots.

use parlor_protocol::games::pig::{Strategy, USUAL_TARGET};
use parlor_protocol::{Answer, LadderOrder, LadderReport, Order, Refusal, Reply, Request};
use parlor_rules::odds::{Arena, Contestant, Policy, after_a_toss};
use parlor_tests::{InProcessServer, TestClient};
use parlor_view::LadderView;

use crate::admin::{KEY, name, order, with_new_token};
use crate::{MINUTE, seconds_pass};

async fn room() -> InProcessServer {
    InProcessServer::with_config(|config| config.host_key = Some(KEY)).await
}

fn holding_at(total: u16) -> Policy {
    let answer = |turn| if turn >= total { Answer::Hold } else { Answer::Roll };
    Policy::answering(USUAL_TARGET, Policy::spots(USUAL_TARGET).map(|spot| answer(spot.turn)))
}

async fn send(client: &mut TestClient, answers: &[u8]) -> Reply {
    for part in Request::sending_answers(answers) {
        match client.request(part).await {
            Reply::Done => {}
            refused => return refused,
        }
    }
    client.request(Request::Submit).await
}

async fn submit(server: &InProcessServer, student: &str, total: u16) -> Reply {
    send(&mut server.client(student).await, holding_at(total).bits()).await
}

async fn submit_all(server: &InProcessServer, attempts: &[(&str, u16)]) {
    for &(student, total) in attempts {
        assert_eq!(submit(server, student, total).await, Reply::Done, "{student}");
    }
}

async fn ladder(server: &InProcessServer, viewer: &str) -> (LadderReport, LadderView) {
    let mut client = server.client(viewer).await;
    let Reply::Ladder(report) = client.request(Request::Ladder).await else { panic!("no ladder") };
    let view = LadderView::of(&report, Some(client.welcome.you.id));
    (*report, view)
}

/// Each place's rank, name and number of attempts.
async fn places(server: &InProcessServer) -> Vec<String> {
    let places = ladder(server, "Visitor").await.0.places;
    places.iter().map(|it| format!("{} {} {}", it.rank, it.player, it.attempts)).collect()
}

/// Checks the figures against pairing these bots from nothing, given best first.
async fn assert_is_the_arenas(server: &InProcessServer, totals: &[u16]) {
    let arena = Arena::new(USUAL_TARGET).expect("it is solved");
    let bots = Vec::from_iter(totals.iter().map(|&total| arena.admit(holding_at(total))));
    let wins = Contestant::first_wins(&Vec::from_iter(&bots));
    let places = ladder(server, "Visitor").await.0.places;
    assert_eq!(places.len(), totals.len());
    for (own, place) in places.iter().enumerate() {
        let others = (0..bots.len()).filter(|&it| it != own);
        let sum: f64 = others.map(|it| after_a_toss(wins[own][it], wins[it][own])).sum();
        let mean = sum / (bots.len() - 1) as f64;
        assert!((place.figures.against_others.0 - mean).abs() < 1e-12, "{place:?}");
    }
}

#[tokio::test(start_paused = true)]
async fn everyones_latest_is_ranked_and_each_is_told_how_they_moved() {
    let server = room().await;
    submit_all(&server, &[("Ann", 5), ("Ben", 15), ("Cy", 15), ("Di", 10)]).await;
    assert_eq!(places(&server).await, ["1 Ben 1", "1 Cy 1", "3 Di 1", "4 Ann 1"]);
    let server = server.restart().await;
    submit_all(&server, &[("Ann", 20)]).await;
    assert_is_the_arenas(&server, &[20, 15, 15, 10]).await;

    let (report, view) = ladder(&server, "Ann").await;
    let own = view.own.as_ref().unwrap();
    assert_eq!(own.headline, "You are 1st of 4, up from 4th.");
    assert_eq!(own.rivals, ["You beat Ben, Cy and Di."]);
    assert_eq!((own.worst.len(), own.chart.line.len(), own.chart.line[1].y), (3, 2, 4601));
    let names = Vec::from_iter(view.rows.iter().map(|row| row.name.as_str()));
    assert_eq!(names, ["(perfect)", "Ann", "(hold20)", "Ben", "Cy", "Di", "(hold10)"]);
    assert_eq!(report.landmarks[0].0, Strategy::Perfect);

    let own = ladder(&server, "Ben").await.1.own.unwrap();
    assert_eq!(own.headline, "You are 2nd of 4.");
    assert_eq!(own.rivals, ["You beat Di.", "You are level with Cy.", "You lose to Ann."]);
    assert_eq!(ladder(&server, "Visitor").await.0.own, None);
}

#[tokio::test(start_paused = true)]
async fn it_follows_a_rename_a_merge_and_forgetting_and_keeps_a_name_that_signs_out() {
    let server = room().await;
    submit_all(&server, &[("Ann", 20), ("Ben", 15), ("Ann 2", 10), ("Cy", 5), ("Di", 7)]).await;
    server.client("Di").await.signs_out().await;
    let taken = server.try_connect(with_new_token("Di")).await;
    assert!(matches!(taken, Err(Refusal::NameTaken { .. })));
    order(&server, Order::Rename { name: name("Ben"), to: name("Benji") }).await;
    order(&server, Order::Merge { name: name("Ann 2"), into: name("Ann") }).await;
    assert_eq!(places(&server).await, ["1 Benji 1", "2 Ann 2", "3 Di 1", "4 Cy 1"]);
    order(&server, Order::Forget(name("Di"))).await;
    assert_eq!(places(&server).await, ["1 Benji 1", "2 Ann 2", "3 Cy 1"]);
    submit_all(&server, &[("Eve", 12)]).await;
    assert_is_the_arenas(&server, &[15, 12, 10, 5]).await;
}

#[tokio::test(start_paused = true)]
async fn the_host_can_close_it_open_it_and_start_afresh() {
    let server = room().await;
    submit_all(&server, &[("Ann", 20)]).await;
    let mut ben = server.client("Ben").await;
    ben.does(Request::SendAnswers { at: 0, part: vec![0] }).await;
    assert_eq!(
        ben.is_refused(Request::Order(Order::Ladder(LadderOrder::Reset))).await,
        Refusal::NotHost
    );
    order(&server, Order::Ladder(LadderOrder::Close)).await;
    ben.receives("[host]: The ladder is closed").await;
    for at in (1..58_831).step_by(1961) {
        ben.does(Request::SendAnswers { at, part: vec![0; 1961] }).await;
    }
    assert_eq!(ben.is_refused(Request::Submit).await, Refusal::LadderClosed);

    let server = server.restart().await;
    assert_eq!(submit(&server, "Ann", 10).await, Reply::Refused(Refusal::LadderClosed));
    assert_eq!(ladder(&server, "Ben").await.1.heading, "The ladder has 1 bot, and is closed.");
    order(&server, Order::Ladder(LadderOrder::Open)).await;
    submit_all(&server, &[("Ann", 10)]).await;
    order(&server, Order::Ladder(LadderOrder::Close)).await;
    order(&server, Order::Ladder(LadderOrder::Reset)).await;
    submit_all(&server, &[("Ann", 15)]).await;
    assert_eq!(places(&server).await, ["1 Ann 1"]);
}

#[tokio::test(start_paused = true)]
async fn only_whole_answers_count_and_only_so_many_in_a_row() {
    let (server, bot) = (room().await, holding_at(20));
    let (mut ann, misfit) = (server.client("Ann").await, Reply::Refused(Refusal::PartOfABot));
    assert_eq!(ann.request(Request::Submit).await, misfit);
    assert_eq!(ann.request(Request::SendAnswers { at: u32::MAX, part: vec![1] }).await, misfit);
    assert_eq!(send(&mut ann, &bot.bits()[1..]).await, misfit);
    assert_eq!(send(&mut ann, &[bot.bits(), &[0]].concat()).await, misfit);

    for _ in 0..8 {
        assert_eq!(send(&mut ann, bot.bits()).await, Reply::Done);
    }
    let refused = submit(&server, "Ann", 20).await;
    assert!(matches!(refused, Reply::Refused(Refusal::TooManyAttempts { seconds: 110..=120 })));
    submit_all(&server, &[("Ben", 20)]).await;
    seconds_pass(2 * MINUTE).await;
    submit_all(&server, &[("Ann", 20)]).await;
    assert_eq!(places(&server).await, ["1 Ben 1", "1 Ann 9"]);
}
