//! A timed tournament: who is paired when, and how it ends.

use std::net::Ipv4Addr;
use std::sync::Arc;
use std::time::Duration;

use parlor_protocol::{
    Doing, EarlyEnd, Interval, Minutes, Order, Outcome, Refusal, Reply, Request, Target,
    TournamentReport, Verdict,
};
use parlor_tests::games::pig_against_the_computer;
use parlor_tests::{InProcessServer, TestClient, entry};
use tokio::time::Instant;

use super::setting_up::*;
use crate::admin::{KEY, host};
use crate::{seconds_pass, seconds_until, server_sleeps};

fn seconds_left(report: &TournamentReport) -> u32 {
    let Some(Interval::TimeLeft { seconds }) = report.interval else { panic!("{report:?}") };
    seconds
}

async fn leaves(player: &mut TestClient) {
    player.is_asked().await;
    player.does(Request::Leave(player.table().code)).await;
}

#[tokio::test(start_paused = true)]
async fn a_full_field_is_seated_the_moment_that_the_host_starts_it() {
    // With this seed, the same code is drawn for two of the tables.
    let server = InProcessServer::with_config(|config| {
        (config.host_key, config.simulation_seed) = (Some(KEY), Some(7));
    })
    .await;
    let (mut host, mut field) = (host(&server).await, Vec::new());
    orders(&mut host, timed(5)).await;
    for number in 0..256 {
        // Any other address may make only 64 names at once.
        let pipe = server.pipe(Ipv4Addr::LOCALHOST.into());
        let mut student =
            TestClient::connect(pipe, &entry(&format!("Student {number}"))).await.unwrap();
        student.does(Request::SignUp(true)).await;
        field.push(student);
    }
    orders(&mut host, Order::StartTournament).await;
    let start = Instant::now();
    for student in &mut field {
        student.is_asked().await;
    }
    assert_eq!(start.elapsed(), Duration::ZERO);
}

#[tokio::test(start_paused = true)]
async fn two_who_have_just_met_wait_ten_seconds_for_anyone_else() {
    let (server, _host, [mut ann, mut ben]) = started(timed(5), ["Ann", "Ben"]).await;
    ann.is_asked().await;
    let first_seat = ann.seat();
    leaves(&mut ben).await;
    ann.receives(
        "[tournament]: You win by forfeit. Finding your next rival. Time left: 5 minutes.",
    )
    .await;
    assert_eq!(seconds_until(ann.is_asked()).await, 10);
    assert_ne!(ann.seat(), first_seat, "the other one starts");

    let mut cy = entrant(&server, "Cy").await;
    leaves(&mut ben).await;
    assert_eq!(seconds_until(cy.is_asked()).await, 4, "time to read the result");
    assert_eq!(sentence(&mut cy).await, "You play Ben. Time left: 4:45.", "the nearer in points");
}

#[tokio::test(start_paused = true)]
async fn someone_who_rests_or_does_not_answer_is_not_paired_until_they_play_on() {
    let (_server, mut host, [ann, mut ben]) = started(timed(9), ["Ann", "Ben"]).await;
    let mut players = [ann];
    play_until(&mut players, |it| it.places.iter().any(|it| it.doing == Doing::Withdrawn)).await;
    ben.receives("[tournament]: You forfeited your last game: you were away").await;
    seconds_pass(60).await;
    assert!(report(&mut host).await.pairings.iter().all(|it| !it.is_undecided()));

    players[0].does(Request::SignUp(false)).await;
    ben.does(Request::SignUp(true)).await;
    seconds_pass(60).await;
    assert!(report(&mut host).await.pairings.iter().all(|it| !it.is_undecided()));
    players[0].does(Request::SignUp(true)).await;
    assert!(seconds_until(ben.is_asked()).await <= 11);
}

#[tokio::test(start_paused = true)]
async fn someone_who_is_playing_the_computer_is_called_and_leaves_it_at_no_cost() {
    let (server, mut host) = server_with_host_key(in_memory()).await;
    orders(&mut host, timed(5)).await;
    let (mut ann, _ben) = (entrant(&server, "Ann").await, entrant(&server, "Ben").await);
    let code = ann.opens(pig_against_the_computer(1000)).await;
    ann.answers("ready").await;
    orders(&mut host, Order::StartTournament).await;
    ann.receives("[tournament]: Leave this table to be paired.").await;
    ann.does(Request::Leave(code)).await;
    ann.receives("The game is cut short, and does not count.").await;
    ann.receives("[tournament]: You play Ben.").await;
}

#[tokio::test(start_paused = true)]
async fn after_the_time_is_up_no_game_begins_and_a_minute_later_the_higher_held_score_wins() {
    let opening = Order::OpenTimedTournament { target: Target::MAX, minutes: Minutes::MIN };
    let (server, _host, mut players) = started(opening, ["Ann", "Ben"]).await;
    let is_up = |it: &TournamentReport| matches!(it.interval, Some(Interval::LastGames { .. }));
    assert_eq!(seconds_until(play_until(&mut players, is_up)).await, 61);
    let mut cy = server.client("Cy").await;
    assert_eq!(cy.is_refused(Request::SignUp(true)).await, Refusal::TooLateToEnter);
    assert_eq!(seconds_until(play_until(&mut players, is_finished)).await, 60);

    let end = report(&mut cy).await;
    for player in &mut players {
        player.receives("Time is up").await;
        let reply = player.request(Request::History { before: None }).await;
        let Reply::History(page) = reply else { panic!("{reply:?}") };
        let Outcome::Race { verdict, score, against, .. } = page.items[0].result.outcome else {
            panic!("{page:?}")
        };
        let own = place(&end, player.welcome.you.name.as_str());
        assert_eq!((own.points, own.scored), (u16::from(score > against), score.into()));
        assert_eq!(verdict == Verdict::Win, score > against);
    }
}

#[tokio::test(start_paused = true)]
async fn its_clock_stands_still_in_a_pause_and_a_sleep() {
    let (_server, mut host, [mut ann, mut ben]) = started(timed(2), ["Ann", "Ben"]).await;
    leaves(&mut ben).await;
    orders(&mut host, Order::Pause(None)).await;
    seconds_pass(600).await;
    ann.catch_up().await;
    assert_eq!((seconds_left(&report(&mut host).await), ann.seat()), (120, None));
    orders(&mut host, Order::Resume).await;
    seconds_pass(20).await;
    server_sleeps(600).await;
    seconds_pass(1).await;
    let left = seconds_left(&report(&mut host).await);
    assert!((98..=105).contains(&left), "{left}");
}

#[test]
fn it_goes_on_after_a_kill_with_its_games_its_places_and_its_time() {
    let (storage, names) = (in_memory(), ["Ann", "Ben", "Cy", "Di", "Ed"]);
    let before = until_killed(async {
        let (server, mut host) = server_with_host_key(Arc::clone(&storage)).await;
        orders(&mut host, timed(4)).await;
        let mut players = Vec::new();
        for name in names {
            players.push(entrant(&server, name).await);
        }
        orders(&mut host, Order::StartTournament).await;
        play_until(&mut players, |it| it.interval.is_some() && seconds_left(it) < 100).await
    });
    until_killed(async {
        let (server, mut host) = server_with_host_key(storage).await;
        let mut players = Vec::new();
        for name in names {
            players.push(server.client(name).await);
        }
        assert_eq!(report(&mut host).await.places, before.places);
        let after = play_until(&mut players, |it| it.interval.is_some()).await;
        assert!(seconds_left(&after).abs_diff(seconds_left(&before)) <= 5, "{after:?}");

        let end = play_until(&mut players, is_finished).await;
        for player in &mut players {
            let reply = player.request(Request::History { before: None }).await;
            let Reply::History(page) = reply else { panic!("{reply:?}") };
            let figures = |(wins, scored), outcome| match outcome {
                Outcome::Race { verdict, score, forfeit: false, .. } => {
                    (wins + u16::from(verdict == Verdict::Win), scored + u32::from(score))
                }
                _ => panic!("{outcome:?}"),
            };
            let own = place(&end, player.welcome.you.name.as_str());
            let outcomes = page.items.iter().map(|it| it.result.outcome);
            assert_eq!(outcomes.fold((0, 0), figures), (own.points, own.scored));
        }
    });
}

#[tokio::test(start_paused = true)]
async fn the_host_can_take_a_rival_out_close_a_table_and_end_it_early() {
    let (_server, mut host, mut players) = started(timed(9), ["Ann", "Ben", "Cy"]).await;
    let first = play_until(&mut players, |it| !it.pairings.is_empty()).await;
    let [stays, goes] = [0, 1].map(|side| {
        let id = first.pairings[0].players[side].0;
        first.entrants().find(|it| it.id == id).expect("they are in it").name.clone()
    });
    orders(&mut host, Order::RemoveEntrant { name: goes, removed: true }).await;
    assert_eq!(place(&report(&mut host).await, stays.as_str()).points, 1);

    let table = |it: &TournamentReport| it.pairings[0].table;
    let code = table(&play_until(&mut players, |it| table(it).is_some()).await);
    orders(&mut host, Order::CloseTable(code.expect("there is one"))).await;
    let again = play_until(&mut players, |it| table(it).is_some()).await;
    assert!(again.places.iter().all(|it| it.games.is_empty()), "{again:?}");

    orders(&mut host, Order::EndTournamentEarly(EarlyEnd::FinishRound)).await;
    let end = play_until(&mut players, is_finished).await;
    assert!(end.places.iter().all(|it| it.games.wins + it.games.ties + it.games.losses == 1));
}
