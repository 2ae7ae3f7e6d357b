//! How much of a tournament a class spends between games. `--nocapture` prints the shares.

use std::collections::BTreeMap;
use std::time::Duration;

use futures_util::future::join_all;
use parlor_protocol::{Doing, Interval, Minutes, Order, Question, Rounds, Target};
use parlor_tests::TestClient;
use parlor_tests::strategy::Steady;
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use tokio::time::sleep;

use super::setting_up::*;

const TO_50: Target = Target::clamped(50);

/// Plays for ever, and takes 1 to 3 seconds over a move.
async fn play(mut student: TestClient, mut rng: StdRng) {
    let strategy = Steady { hold_at: rng.random_range(12..=25), plays_again: false };
    loop {
        if student.is_asked().await.question != Question::Ready {
            sleep(Duration::from_millis(rng.random_range(1000..3000))).await;
        }
        student.moves_if_asked(strategy).await;
    }
}

/// The median student's share of time with no game: while games begin, and up to the podium.
async fn watch(host: &mut TestClient) -> [f64; 2] {
    let (mut looks, mut waits) = ([0.0; 2], [BTreeMap::new(), BTreeMap::new()]);
    loop {
        sleep(Duration::from_millis(730)).await;
        let report = report(host).await;
        if is_finished(&report) {
            break;
        }
        let is_time_up = matches!(report.interval, Some(Interval::LastGames { .. }));
        for span in usize::from(is_time_up)..2 {
            looks[span] += 1.0;
            for place in report.places.iter().filter(|it| !matches!(it.doing, Doing::Playing(_))) {
                *waits[span].entry(place.player.id).or_insert(0) += 1;
            }
        }
    }
    [0, 1].map(|span| {
        let mut waits = Vec::from_iter(waits[span].values().copied());
        waits.sort();
        f64::from(waits[15]) / looks[span]
    })
}

async fn shares_of_waiting(opening: Order) -> [f64; 2] {
    let (server, mut host) = server_with_host_key(in_memory()).await;
    orders(&mut host, opening.clone()).await;
    let mut class = Vec::new();
    for seed in 0..30 {
        let student = entrant(&server, &format!("Student {seed}")).await;
        class.push(play(student, StdRng::seed_from_u64(seed)));
    }
    orders(&mut host, Order::StartTournament).await;
    let shares = tokio::select! {
        biased;
        shares = watch(&mut host) => shares,
        _ = join_all(class) => unreachable!("they play for ever"),
    };
    println!("{opening:?}: {shares:.3?}");
    shares
}

#[tokio::test(start_paused = true)]
async fn a_class_waits_far_less_in_a_timed_tournament_than_for_rounds() {
    let (target, minutes, rounds) = (TO_50, Minutes::clamped(10), Rounds::clamped(5));
    let [timed, _] = shares_of_waiting(Order::OpenTimedTournament { target, minutes }).await;
    let [swiss, _] = shares_of_waiting(Order::OpenTournament { target, rounds }).await;
    assert!(timed <= 0.15 && swiss > 2.0 * timed, "{timed}, {swiss}");
}
