//! A move whose reply was lost is called done only if it has been saved.

use parlor_protocol::{Answer, EventNumber, Move, Refusal, Request, TableId};
use parlor_tests::InProcessServer;
use parlor_tests::games::craps;

#[tokio::test(start_paused = true)]
async fn a_repeat_counts_once_and_is_done_even_after_a_restart_or_its_table() {
    let server = InProcessServer::rehearsing(&"3,4,".repeat(40)).await;
    let [mut ann] = server.table(craps(1), ["Ann"]).await;
    let bet = Request::Repeat { table: ann.table().id, chosen: ann.prepares("5").await };
    for _ in 0..2 {
        ann.does(bet.clone()).await;
    }
    let lines = ann.unread_lines().await;
    assert_eq!(lines.iter().filter(|line| line.starts_with("Ann bets")).count(), 1);

    ann.answers(&["y;5"; 30].join(";")).await;
    let no = Request::Repeat { table: ann.table().id, chosen: ann.prepares("n").await };
    ann.does(no.clone()).await;
    let mut ann = server.restart().await.client("Ann").await;
    ann.does(bet).await;
    ann.does(no).await;
}

#[tokio::test(start_paused = true)]
async fn what_was_never_saved_is_not_done() {
    let server = InProcessServer::rehearsing("3,4").await;
    let [mut ann, mut ben] = server.table(craps(2), ["Ann", "Ben"]).await;
    let (table, made, late) = (ann.table().id, ann.prepares("5").await, ben.prepares("5").await);
    ann.does(Request::Move(made)).await;
    ben.receives("Ben runs out of time.").await;
    assert_eq!(ben.is_refused(Request::Repeat { table, chosen: late }).await, Refusal::Stale);

    let another_answer = Move { answer: Answer::Skip, ..made };
    let after_lost_saves = [1000, u64::MAX].map(|it| Move { question: EventNumber(it), ..made });
    for chosen in [another_answer].into_iter().chain(after_lost_saves) {
        assert_eq!(ann.is_refused(Request::Repeat { table, chosen }).await, Refusal::Stale);
    }
    let elsewhere = Request::Repeat { table: TableId(99), chosen: made };
    assert_eq!(ann.is_refused(elsewhere).await, Refusal::Stale);
}
