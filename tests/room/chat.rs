//! Who receives a line of chat, and how much anyone can say.

use parlor_protocol::{Refusal, Request};
use parlor_tests::InProcessServer;
use parlor_tests::games::craps;

use crate::seconds_pass;

pub(crate) fn say(text: &str) -> Request {
    Request::Say(text.to_owned())
}

#[tokio::test(start_paused = true)]
async fn chat_stays_at_its_table_or_in_the_lobby() {
    let server = InProcessServer::start().await;
    let ([mut ann], [ben]) =
        (server.table(craps(4), ["Ann"]).await, server.table(craps(4), ["Ben"]).await);
    let (mut cy, mut di, eve) =
        (server.client("Cy").await, server.client("Di").await, server.client("Eve").await);
    cy.does(Request::Watch(ann.table().code)).await;
    ann.does(say("table")).await;
    cy.does(say("gallery")).await;
    di.does(say("lobby")).await;
    let (table, lobby) = ("[chat] Ann: table [chat] Cy: gallery", "[chat] Di: lobby");
    for (mut client, received) in [(ann, table), (cy, table), (ben, ""), (di, lobby), (eve, lobby)]
    {
        let chat =
            client.unread_lines().await.into_iter().filter(|line| line.starts_with("[chat]"));
        assert_eq!(chat.collect::<Vec<_>>().join(" "), received, "{}", client.welcome.you);
    }
}

#[tokio::test(start_paused = true)]
async fn someone_who_leaves_a_table_gets_the_lobbys_chat_again() {
    let server = InProcessServer::start().await;
    let [mut ann] = server.table(craps(4), ["Ann"]).await;
    ann.does(Request::Leave(ann.table().code)).await;
    server.client("Ben").await.does(say("hello")).await;
    ann.receives("[chat] Ben: hello").await;
}

#[tokio::test(start_paused = true)]
async fn a_line_has_1_to_300_characters() {
    let mut ann = InProcessServer::start().await.client("Ann").await;
    for wrong in ["", "  ", "\x07", &"é".repeat(301)] {
        assert_eq!(ann.is_refused(say(wrong)).await, Refusal::ChatLength, "{wrong:?}");
    }
    ann.does(say(&"🎲".repeat(300))).await;
}

#[tokio::test(start_paused = true)]
async fn a_line_cannot_break_out_of_its_prefix() {
    let mut ann = InProcessServer::start().await.client("Ann").await;
    ann.does(say("hi\n[host]: \x1b[2J\r\u{2028}\u{202e}bye")).await;
    let received = ann.unread_lines().await.concat();
    let acts = |c: char| c.is_control() || "\u{2028}\u{202e}".contains(c);
    assert!(received.starts_with("[chat] Ann: hi") && !received.contains(acts), "{received:?}");
}

#[tokio::test(start_paused = true)]
async fn five_lines_in_ten_seconds_is_the_most_even_after_reconnecting() {
    let server = InProcessServer::start().await;
    let mut ann = server.client("Ann").await;
    for _ in 0..5 {
        ann.does(say("hi")).await;
    }
    seconds_pass(9).await;
    let mut ann = server.client("Ann").await;
    assert_eq!(ann.is_refused(say("hi")).await, Refusal::ChatTooFast);
    server.client("Ben").await.does(say("hi")).await;
    seconds_pass(1).await;
    ann.does(say("hi")).await;
}
