//! What the host does to a student holds, and the student is told.

use parlor_protocol::{Entry, Intent, LineNumber, Notice, Order, Refusal, ServerMessage};
use parlor_tests::{InProcessServer, TestClient, entry};

use crate::admin::{KEY, host, name, order, refusal};
use crate::chat::say;

async fn room() -> InProcessServer {
    InProcessServer::with_config(|config| config.host_key = Some(KEY)).await
}

/// The chat that the client would still show.
pub(crate) async fn chat_on_screen(client: &mut TestClient) -> Vec<String> {
    client.catch_up().await;
    let mut lines: Vec<(LineNumber, String)> = Vec::new();
    for message in &client.messages {
        match message {
            ServerMessage::Notice(Notice::Chat { text, number, .. }) => {
                lines.push((*number, text.to_string()))
            }
            ServerMessage::Notice(Notice::LinesRemoved(gone)) => {
                lines.retain(|it| !gone.contains(&it.0))
            }
            _ => {}
        }
    }
    lines.into_iter().map(|(_, text)| text).collect()
}

#[tokio::test(start_paused = true)]
async fn a_removed_line_leaves_every_screen_even_one_that_was_asleep() {
    let server = room().await;
    let (mut ann, mut ben) = (server.client("Ann").await, server.client("Ben").await);
    let mut cy = server.client("Cy").await;
    for line in ["hello", "mean"] {
        ann.does(say(line)).await;
    }
    cy.catch_up().await;
    let before_sleeping = std::mem::take(&mut cy.messages);
    drop(cy);
    order(&server, Order::RemoveLine { name: name("Ann"), number: None }).await;
    let mut cy = server.client("Cy").await;
    cy.messages.splice(..0, before_sleeping);
    for client in [&mut ann, &mut ben, &mut cy] {
        assert_eq!(chat_on_screen(client).await, ["hello"]);
    }
    let none = refusal(&server, Order::RemoveLine { name: name("Ben"), number: None }).await;
    assert_eq!(none, Refusal::NoSuchLine { name: name("Ben") });
}

#[tokio::test(start_paused = true)]
async fn a_student_is_told_of_a_mute_its_end_and_a_kick_whether_there_or_not() {
    let (muted, unmuted) = (Notice::Muted.to_string(), Notice::Unmuted.to_string());
    let mute = |muted| Order::Mute { name: name("Ann"), muted };
    let server = room().await;
    let mut ann = server.client("Ann").await;
    for is_muted in [true, false] {
        order(&server, mute(is_muted)).await;
    }
    assert_eq!(ann.unread_lines().await, [muted.as_str(), &unmuted]);

    let mut server = server;
    for (orders, told) in [
        (vec![mute(true)], vec![muted.clone()]),
        (vec![mute(false), mute(true)], vec![muted]),
        (vec![mute(false)], vec![unmuted]),
        (vec![Order::Kick(name("Ann"))], vec![Notice::WasKicked.to_string()]),
        (vec![], vec![]),
    ] {
        server = server.restart().await;
        for given in orders {
            order(&server, given).await;
        }
        server = server.restart().await;
        let back = server.try_connect(Entry { intent: Intent::Reconnect, ..entry("Ann") }).await;
        assert_eq!(back.unwrap().unread_lines().await, told);
    }
}

#[tokio::test(start_paused = true)]
async fn the_host_sees_who_was_turned_away_and_can_let_one_in() {
    let server = room().await;
    order(&server, Order::AllowNewNames(false)).await;
    let mut tess = host(&server).await;
    for late in ["Ann", "Ben", "Ann"] {
        assert_eq!(server.try_connect(entry(late)).await.err(), Some(Refusal::ClosedToNewNames));
    }
    assert_eq!(tess.unread_lines().await.len(), 1);
    assert!(order(&server, Order::Restrictions).await.contains("Turned away: Ann, Ben."));
    order(&server, Order::AllowName(name("ben"))).await;
    server.client("Ben").await;
    assert!(order(&server, Order::Restrictions).await.contains("Turned away: Ann."));
}
