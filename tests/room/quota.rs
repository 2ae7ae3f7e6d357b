//! No one player fills the disk.

use parlor_protocol::{Refusal, Reply, Request};
use parlor_tests::games::{craps, pig};
use parlor_tests::{InProcessServer, TestClient};

use crate::admin::{KEY, host};

const OVER: Refusal = Refusal::OverQuota { mebibytes: 1 };

async fn with_a_small_quota() -> InProcessServer {
    InProcessServer::with_config(|config| {
        (config.player_quota_mib, config.host_key) = (1, Some(KEY))
    })
    .await
}

/// Gives the refusal, if the answer gets one.
async fn tries(player: &mut TestClient, typed: &str) -> Option<Refusal> {
    let chosen = player.prepares(typed).await;
    match player.request(Request::Move(chosen)).await {
        Reply::Refused(refusal) => Some(refusal),
        _ => None,
    }
}

#[tokio::test(start_paused = true)]
async fn the_host_is_warned_at_half_and_the_player_is_stopped_between_rounds() {
    let server = with_a_small_quota().await;
    let (mut tess, [mut ann]) = (host(&server).await, server.table(craps(1), ["Ann"]).await);
    let mut refusal = None;
    for _ in 0..2000 {
        ann.answers("1").await;
        refusal = tries(&mut ann, "y").await;
        if refusal.is_some() {
            break;
        }
    }
    assert_eq!(refusal, Some(OVER));
    let warnings = tess.unread_lines().await;
    assert!(warnings[0].starts_with("[server]: The games of Ann take over half of the 1 MiB"));
    assert!(warnings[1].starts_with("[server]: The games of Ann take all of the 1 MiB"));
    assert_eq!(warnings.len(), 2);

    let server = server.restart().await;
    let mut ann = server.client("Ann").await;
    host(&server).await.receives("[server]: The games of Ann take all").await;
    ann.does(Request::Join(ann.table().code)).await;
    ann.answers("n").await;
    assert_eq!(ann.is_refused(Request::Open(craps(1).into())).await, OVER);
    let code = server.client("Ben").await.opens(craps(2)).await;
    assert_eq!(ann.is_refused(Request::Join(code)).await, OVER);
    ann.does(Request::Watch(code)).await;
    assert!(matches!(ann.request(Request::History { before: None }).await, Reply::History(_)));
}

#[tokio::test(start_paused = true)]
async fn opening_and_leaving_tables_is_counted_across_connections() {
    let server = with_a_small_quota().await;
    for _ in 0..200 {
        let mut ann = server.client("Ann").await;
        for _ in 0..30 {
            match ann.request(Request::Open(craps(2).into())).await {
                Reply::Refused(refusal) => return assert_eq!(refusal, OVER),
                _ => ann.does(Request::Leave(ann.table().code)).await,
            }
        }
    }
    panic!("there is no limit");
}

#[tokio::test(start_paused = true)]
async fn a_round_cannot_be_spun_out_for_ever() {
    let server = with_a_small_quota().await;
    let mut players = server.table(pig(1000), ["Ann", "Ben"]).await;
    for player in &mut players {
        player.answers("ready").await;
    }
    for _ in 0..30_000 {
        players[0].catch_up().await;
        let table = players[0].table();
        let turn = table.seated().iter().position(|seat| table.question(seat).is_some()).unwrap();
        if let Some(refusal) = tries(&mut players[turn], "roll").await {
            assert_eq!(refusal, OVER);
            let code = players[turn].table().code;
            return players[turn].does(Request::Leave(code)).await;
        }
    }
    panic!("there is no limit");
}
