//! Watchers, private tables, and what an opener may do.

use parlor_protocol::{Move, Notice, Refusal, Reply, Request, ServerMessage, Settings, TableCode};
use parlor_tests::games::{craps, pig, twentyone};
use parlor_tests::{InProcessServer, TestClient};

fn remove(client: &TestClient) -> Request {
    Request::Remove(client.welcome.you.id)
}

async fn listed_for(client: &mut TestClient) -> Vec<TableCode> {
    client.tables(None).await.items.iter().map(|listing| listing.code).collect()
}

#[tokio::test(start_paused = true)]
async fn a_watcher_sees_the_round_so_far_and_cannot_play_in_it() {
    let server = InProcessServer::rehearsing("2,3").await;
    let [mut ann] = server.table(twentyone(1), ["Ann"]).await;
    ann.answers("20;5").await;
    let (code, mut ben) = (ann.table().code, server.client("Ben").await);
    ben.does(Request::Watch(code)).await;
    ben.receives("Ann draws 2").await;
    let hit: Move = ann.prepares("hit").await;
    assert_eq!(ben.is_refused(Request::Move(hit)).await, Refusal::Stale);
    assert_eq!(ben.is_refused(Request::Start).await, Refusal::NotSeated);
    assert_eq!(ben.is_refused(Request::Join(code)).await, Refusal::TableFull { code });
    ann.does(Request::Move(hit)).await;
    ben.receives("Ann draws 3").await;
    ben.does(Request::Leave(code)).await;
    assert_eq!(ben.table, None);
}

#[tokio::test(start_paused = true)]
async fn a_watcher_takes_a_free_seat_and_can_then_watch_nowhere_else() {
    let server = InProcessServer::start().await;
    let ([mut ann], [cy]) =
        (server.table(craps(2), ["Ann"]).await, server.table(craps(2), ["Cy"]).await);
    let (code, mut ben) = (ann.table().code, server.client("Ben").await);
    for request in [Request::Watch(cy.table().code), Request::Watch(code), Request::Join(code)] {
        ben.does(request).await;
    }
    ben.answers("5").await;
    ann.receives("Ben bets $5.00.").await;
    let elsewhere = Request::Watch(cy.table().code);
    assert_eq!(ben.is_refused(elsewhere).await, Refusal::AlreadySeated { code });
}

#[tokio::test(start_paused = true)]
async fn a_private_table_is_in_no_list_and_its_code_lets_a_friend_in() {
    let server = InProcessServer::start().await;
    let (mut ann, mut ben) = (server.client("Ann").await, server.client("Ben").await);
    let code = ann.opens(Settings { game: craps(4), private: true }).await;
    assert_eq!(code.to_string().len(), 12);
    let tables = ben.tables(None).await;
    let Reply::Who(visitors) = ben.request(Request::Who { after: None }).await else { panic!() };
    assert_eq!(tables.items, []);
    assert_eq!(visitors.items.iter().map(|it| it.table).collect::<Vec<_>>(), [None, None]);
    ben.does(Request::Join(code)).await;
    ann.receives("Ben sits down.").await;
}

#[tokio::test(start_paused = true)]
async fn only_the_opener_removes_a_player_and_only_between_rounds() {
    let server = InProcessServer::rehearsing("3,4").await;
    let [mut ann, mut ben] = server.table(craps(2), ["Ann", "Ben"]).await;
    ben.answers("5").await;
    assert_eq!(ann.is_refused(remove(&ben)).await, Refusal::MidRound);
    ann.answers("5").await;
    ann.is_asked().await;
    assert_eq!(ben.is_refused(remove(&ann)).await, Refusal::NotOpener);
    assert_eq!(ann.is_refused(remove(&ann)).await, Refusal::NotOnYourself);
    ann.does(remove(&ben)).await;
    ben.receives("Ben is removed from the table.").await;
    assert_eq!(ben.is_refused(Request::Join(ann.table().code)).await, Refusal::RemovedFromTable);
}

#[tokio::test(start_paused = true)]
async fn a_table_is_listed_for_everyone_but_those_it_has_removed() {
    let server = InProcessServer::start().await;
    let [mut ann, mut ben] = server.table(craps(3), ["Ann", "Ben"]).await;
    let mut cat = server.client("Cat").await;
    let (removed_from, another) = (ann.table().code, cat.opens(craps(4)).await);
    ann.does(remove(&ben)).await;
    assert_eq!(listed_for(&mut ben).await, [another]);
    assert_eq!(listed_for(&mut cat).await, [another, removed_from]);
    ben.does(Request::Join(another)).await;
}

#[tokio::test(start_paused = true)]
async fn an_invitation_from_a_private_table_leads_to_a_private_one() {
    let server = InProcessServer::start().await;
    let (mut ann, mut ben) = (server.client("Ann").await, server.client("Ben").await);
    let from = ann.opens(Settings { game: craps(4), private: true }).await;
    ben.does(Request::Join(from)).await;
    let invite = Request::Invite { from, game: pig(50) };
    assert_eq!(ben.is_refused(invite.clone()).await, Refusal::NotOpener);
    ann.does(invite.clone()).await;
    assert_eq!(ann.is_refused(invite).await, Refusal::Stale);

    let (code, name) = (ann.table().code, ann.welcome.you.name.clone());
    ben.does(Request::Leave(from)).await;
    let invitation = Notice::Invitation { from: name, code, game: pig(50) };
    assert!(code.is_private() && ben.messages.contains(&ServerMessage::Notice(invitation)));
    ben.does(Request::Join(code)).await;
    ann.receives("-- ").await;
}
