//! A match's pace, clocks and standings.

use futures_util::future::join_all;
use parlor_protocol::{Question, RankedBy, Reply, Request, Standing};
use parlor_tests::games::a_match;
use parlor_tests::{InProcessServer, TestClient};

use crate::{MINUTE, seconds_pass, seconds_until};

/// Plays a match to its end as the hints advise, taking three seconds over each answer.
async fn plays_unhurried(player: &mut TestClient) {
    loop {
        let typed = match player.is_asked().await.question {
            Question::PlayAgain => return,
            Question::AnotherCard { total: ..15 } => "hit",
            Question::AnotherCard { .. } => "stand",
            _ => "10",
        };
        seconds_pass(3).await;
        player.answers(typed).await;
    }
}

async fn standings(reader: &mut TestClient, by: RankedBy) -> Vec<String> {
    let Reply::Standings(page) =
        reader.request(Request::StandingsBy { by, since: None, skip: 0 }).await
    else {
        panic!("there are no standings")
    };
    let line = |it: &Standing| format!("{:?} {} {}", it.rank, it.player, it.tally("Matches"));
    assert!(page.items.iter().all(|it| it.tallies.len() == 1), "no hand counts at TwentyOne");
    page.items.iter().map(line).collect()
}

#[tokio::test(start_paused = true)]
async fn four_who_take_three_seconds_an_answer_finish_eight_rounds_in_two_minutes() {
    for seed in 0..10 {
        let server =
            InProcessServer::with_config(|config| config.simulation_seed = Some(seed)).await;
        let mut players = server.table(a_match(4, 8), ["Ann", "Ben", "Cat", "Dan"]).await;
        let seconds = seconds_until(join_all(players.iter_mut().map(plays_unhurried))).await;
        println!("seed {seed}: {seconds} s");
        players[0].receives("Round 8 of 8.").await;
        assert!(seconds < 2 * MINUTE, "seed {seed} took {seconds} s");
    }
}

#[tokio::test(start_paused = true)]
async fn someone_who_is_away_bets_the_least_and_stands_and_in_the_end_forfeits() {
    let server = InProcessServer::rehearsing(&"10,8,".repeat(30)[..149]).await;
    let [mut ann, _ben] = server.table(a_match(2, 8), ["Ann", "Ben"]).await;
    ann.answers("5").await;
    assert_eq!(seconds_until(ann.receives("Ben bets $5.00.")).await, MINUTE);
    ann.answers("stand").await;
    ann.receives("Ben runs out of time again, and is away.").await;
    assert_eq!(seconds_until(ann.receives("Ben bets $5.00.")).await, 0);
    for typed in ["5", "stand", "5", "stand", "5"] {
        seconds_pass(55).await;
        ann.answers(typed).await;
    }
    ann.receives("Ben forfeits the match.").await;
    ann.answers("stand").await;
    ann.receives("Ann wins the match").await;
}

#[tokio::test(start_paused = true)]
async fn a_match_with_no_one_present_does_not_play_itself() {
    let server = InProcessServer::start().await;
    drop(server.table(a_match(2, 8), ["Ann", "Ben"]).await);
    seconds_pass(60 * MINUTE).await;
    let lines = server.client("Ann").await.unread_lines().await;
    assert_eq!(lines.last().unwrap(), "Round 1 of 8.");
}

#[tokio::test(start_paused = true)]
async fn matches_rank_in_their_own_column_unless_played_alone() {
    let server = InProcessServer::start().await;
    let [mut ann, mut ben] = server.table(a_match(2, 8), ["Ann", "Ben"]).await;
    ann.does(Request::Leave(ann.table().code)).await;
    ben.receives("Ben wins the match with $100.00.").await;
    let [mut cat] = server.table(a_match(1, 1), ["Cat"]).await;
    plays_unhurried(&mut cat).await;
    cat.receives("Cat ends the match with").await;

    assert_eq!(
        standings(&mut cat, RankedBy::Matches).await,
        ["Some(1) Ben 1-0-0", "Some(2) Ann 0-0-1"]
    );
    assert_eq!(standings(&mut cat, RankedBy::Pig).await, ["None Ann 0-0-1", "None Ben 1-0-0"]);
    let Reply::History(games) = cat.request(Request::History { before: None }).await else {
        panic!()
    };
    assert_eq!(games.items.len(), 1);
}
