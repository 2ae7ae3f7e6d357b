//! Getting a name back by asking the host.

use parlor_protocol::{
    Claimants, Entry, Goodbye, Intent, Order, PlayerId, Refusal, Reply, Request,
};
use parlor_tests::games::craps;
use parlor_tests::{InProcessServer, entry};

use super::room;
use crate::admin::{host, name, order, with_new_token};
use crate::{MINUTE, seconds_pass, seconds_until};

/// A device that has asked the host for a name.
struct Claimant {
    entry: Entry,
    number: u32,
}

impl Claimant {
    async fn of(server: &InProcessServer, name: &str) -> Self {
        let entry = Entry { intent: Intent::AskTheHost, ..with_new_token(name) };
        match server.try_connect(entry.clone()).await {
            Err(Refusal::AwaitingHost { number }) => Self { entry, number },
            other => panic!("{other:?}"),
        }
    }

    async fn asks_again(&self, server: &InProcessServer) -> Result<PlayerId, Refusal> {
        server.try_connect(self.entry.clone()).await.map(|client| client.welcome.you.id)
    }

    async fn still_waits(&self, server: &InProcessServer) -> bool {
        self.asks_again(server).await == Err(Refusal::AwaitingHost { number: self.number })
    }
}

/// They have all played here, and none is connected.
async fn room_that_knows(names: &[&str]) -> InProcessServer {
    let server = room().await;
    for name in names {
        server.client(name).await;
    }
    server.restart().await
}

#[tokio::test(start_paused = true)]
async fn one_order_lets_in_all_but_two_who_claim_one_name() {
    let server = room_that_knows(&["Ann", "Ben", "Cy"]).await;
    let mut tess = host(&server).await;
    let (ann, ben) = (Claimant::of(&server, "ann").await, Claimant::of(&server, "Ben").await);
    let (cy, other_cy) = (Claimant::of(&server, "Cy").await, Claimant::of(&server, "CY").await);
    tess.receives("[server]: Number 1 asks to come back as Ann.").await;
    assert!(ann.still_waits(&server).await);

    let report = order(&server, Order::LetIn(Claimants::All)).await;
    assert!(
        report.starts_with("Let in: Ann, Ben. Cy, number 3, still waits. More than one"),
        "{report}"
    );
    order(&server, Order::LetIn(Claimants::Named(name("cy")))).await;
    assert_eq!(
        [ann.asks_again(&server).await, ben.asks_again(&server).await],
        [1, 2].map(|it| Ok(PlayerId(it)))
    );
    assert!(cy.still_waits(&server).await && other_cy.still_waits(&server).await);
    assert_eq!(server.try_connect(entry("Ann")).await.err(), Some(Refusal::Moved));

    order(&server, Order::LetIn(Claimants::Numbered(other_cy.number))).await;
    assert_eq!(cy.asks_again(&server).await, Err(Refusal::ClaimRefused));
    assert_eq!(other_cy.asks_again(&server).await, Ok(PlayerId(3)));
}

#[tokio::test(start_paused = true)]
async fn a_name_that_is_connected_moves_only_if_its_holder_says_so_after_the_host() {
    for agrees in [false, true] {
        let server = room().await;
        let [mut ann] = server.table(craps(4), ["Ann"]).await;
        let claimant = Claimant::of(&server, "Ann").await;
        assert_eq!(ann.is_refused(Request::HandOver(true)).await, Refusal::Stale);
        assert!(!ann.unread_lines().await.concat().contains("Another device"));

        order(&server, Order::LetIn(Claimants::All)).await;
        ann.receives("Another device has asked the host for your name, and shows the number 1.")
            .await;
        assert!(claimant.still_waits(&server).await);
        assert!(matches!(ann.request(Request::HandOver(agrees)).await, Reply::Report(_)));
        let outcome = claimant.asks_again(&server).await;
        if agrees {
            assert_eq!(outcome, Ok(ann.welcome.you.id));
            assert_eq!(ann.is_disconnected().await.pop(), Some(Goodbye::Moved.to_string()));
        } else {
            assert_eq!(outcome, Err(Refusal::ClaimRefused));
            ann.does(Request::Start).await;
        }
    }
}

#[tokio::test(start_paused = true)]
async fn a_holder_who_comes_in_just_after_the_hosts_yes_is_asked_and_a_dropped_link_is_no_answer() {
    let server = room_that_knows(&["Ann"]).await;
    let claimant = Claimant::of(&server, "Ann").await;
    order(&server, Order::LetIn(Claimants::All)).await;
    let mut ann = server.client("Ann").await;
    assert!(claimant.still_waits(&server).await);
    ann.receives("Another device").await;
    drop(ann);
    assert!(claimant.still_waits(&server).await && claimant.still_waits(&server).await);
    order(&server, Order::LetIn(Claimants::All)).await;
    assert!(claimant.asks_again(&server).await.is_ok());
}

#[tokio::test(start_paused = true)]
async fn a_yes_does_not_wait_at_a_device_for_the_next_person() {
    let server = room_that_knows(&["Ann"]).await;
    let claimant = Claimant::of(&server, "Ann").await;
    order(&server, Order::LetIn(Claimants::All)).await;
    let next_person =
        server.try_connect(Entry { intent: Intent::Play, ..claimant.entry.clone() }).await;
    assert!(matches!(next_person, Err(Refusal::NameTaken { .. })));
    assert_eq!(claimant.asks_again(&server).await, Err(Refusal::AwaitingHost { number: 2 }));
    assert!(server.try_connect(entry("Ann")).await.is_ok());
}

#[tokio::test(start_paused = true)]
async fn a_request_that_is_taken_back_contests_no_other() {
    let server = room_that_knows(&["Ann"]).await;
    let (other_ann, ann) = (Claimant::of(&server, "Ann").await, Claimant::of(&server, "Ann").await);
    assert!(
        server.try_connect(Entry { intent: Intent::StopAsking, ..other_ann.entry }).await.is_err()
    );
    assert_eq!(order(&server, Order::LetIn(Claimants::All)).await, "Let in: Ann.");
    assert!(ann.asks_again(&server).await.is_ok());
}

#[tokio::test(start_paused = true)]
async fn an_answer_is_heard_at_once_and_no_request_lasts_for_ever() {
    let server = room_that_knows(&["Ann", "Ben"]).await;
    let (ann, _walks_away) =
        (Claimant::of(&server, "Ann").await, Claimant::of(&server, "Ben").await);
    assert_eq!(seconds_until(ann.still_waits(&server)).await, 3);
    let turns_away = async {
        seconds_pass(1).await;
        order(&server, Order::TurnAway(Claimants::Numbered(ann.number))).await
    };
    let (waited, report) = tokio::join!(seconds_until(ann.still_waits(&server)), turns_away);
    assert_eq!((waited, report.as_str()), (1, "Turned away: Ann."));
    assert_eq!(ann.asks_again(&server).await, Err(Refusal::ClaimRefused));

    let ann = Claimant::of(&server, "Ann").await;
    let waited = seconds_until(async { while ann.still_waits(&server).await {} }).await;
    assert_eq!(waited / MINUTE, 10);
    assert_eq!(
        order(&server, Order::LetIn(Claimants::All)).await,
        "No one is waiting to be let in."
    );
}

#[tokio::test(start_paused = true)]
async fn a_host_who_comes_later_is_told_who_waits_and_a_ban_is_not_got_round() {
    let server = room_that_knows(&["Ann", "Ben"]).await;
    let (_ann, ben) = (Claimant::of(&server, "Ann").await, Claimant::of(&server, "Ben").await);
    host(&server).await.receives("[server]: Number 2 asks to come back as Ben.").await;
    order(&server, Order::LetIn(Claimants::All)).await;
    order(&server, Order::Ban { name: name("Ben"), banned: true }).await;
    assert_eq!(ben.asks_again(&server).await, Err(Refusal::Banned));
}
