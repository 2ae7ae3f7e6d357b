//! What reaches a player from a table that they are not at: a late result, or an invitation's end.

use parlor_protocol::{Parting, Request, TableCode};
use parlor_tests::games::{craps, pig, twentyone};
use parlor_tests::{InProcessServer, TestClient};

/// Ann has bet $5 and gone, and the dice wait for Ben.
async fn with_a_bet_left_behind(server: &InProcessServer) -> (TestClient, TestClient, TableCode) {
    let [mut ann, ben] = server.table(craps(3), ["Ann", "Ben"]).await;
    let code = ann.table().code;
    ann.does(Request::Start).await;
    ann.answers("5").await;
    // The second says that she has seen how it ended so far.
    for _ in 0..2 {
        ann.does(Request::Leave(code)).await;
    }
    ann.unread_lines().await;
    (ann, ben, code)
}

fn words(parting: Option<Parting>) -> Vec<String> {
    parting.iter().flat_map(|it| &it.lines).map(ToString::to_string).collect()
}

#[tokio::test(start_paused = true)]
async fn a_leaver_hears_how_the_bet_ended_even_at_another_table() {
    let server = InProcessServer::rehearsing("4,4,2,3,4,4").await;
    let (mut ann, mut ben, code) = with_a_bet_left_behind(&server).await;
    ann.opens(twentyone(2)).await;
    ben.answers("1").await;
    let told =
        format!("The bet that you left at table {code} won $5.00. You finished $5.00 ahead.");
    ann.receives(&told).await;
}

#[tokio::test(start_paused = true)]
async fn a_leaver_who_was_offline_is_told_on_return_until_it_has_been_seen() {
    let server = InProcessServer::rehearsing("1,1").await;
    let (.., code) = with_a_bet_left_behind(&server).await;
    let server = server.restart().await;
    server.client("Ben").await.answers("1").await;
    let mut ann = server.client("Ann").await;
    let lost = format!("The bet that you left at table {code} lost $5.00.");
    assert_eq!(words(ann.welcome.missed.take()), [&lost, "You finished $5.00 down."]);
    ann.does(Request::Leave(code)).await;
    assert_eq!(server.client("Ann").await.welcome.missed, None);
}

#[tokio::test(start_paused = true)]
async fn a_leaver_who_has_come_back_sees_the_result_once() {
    for back in [Request::Watch, Request::Join] {
        let server = InProcessServer::rehearsing("3,4").await;
        let (mut ann, mut ben, code) = with_a_bet_left_behind(&server).await;
        ann.does(back(code)).await;
        if ann.seat().is_some_and(|seat| ann.table().question(seat).is_some()) {
            ann.answers("skip").await;
        }
        ben.answers("1").await;
        let lines = ann.unread_lines().await;
        assert!(lines.contains(&"Ann wins $5.00.".to_owned()), "{lines:?}");
        assert!(!lines.concat().contains("The bet that you left"), "{lines:?}");
    }
}

#[tokio::test(start_paused = true)]
async fn an_invitation_ends_for_those_who_are_left_when_its_table_fills_or_closes() {
    for is_taken in [true, false] {
        let server = InProcessServer::start().await;
        let [mut ann, mut ben, mut cy] = server.table(craps(4), ["Ann", "Ben", "Cy"]).await;
        let from = ann.table().code;
        ann.does(Request::Invite { from, game: pig(50) }).await;
        let code = ann.table().code;
        let ended = format!("Your invitation to table {code} has ended");
        assert!(!cy.unread_lines().await.concat().contains(&ended));
        if is_taken {
            ben.does(Request::Leave(from)).await;
            ben.does(Request::Join(code)).await;
        } else {
            ann.does(Request::Leave(code)).await;
        }
        cy.receives(&ended).await;
        assert_eq!(ben.unread_lines().await.concat().contains(&ended), !is_taken);
    }
}
