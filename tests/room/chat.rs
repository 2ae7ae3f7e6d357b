//! Who hears a line of chat, and how much anyone can say.

use parlor_protocol::{Refusal, Request};
use parlor_tests::Hall;
use parlor_tests::games::craps;

use crate::seconds_pass;

pub(crate) fn say(text: &str) -> Request {
    Request::Say(text.to_owned())
}

#[tokio::test(start_paused = true)]
async fn chat_stays_at_its_table_or_in_the_lobby() {
    let hall = Hall::open().await;
    let ([mut ann], [ben]) =
        (hall.table(craps(4), ["Ann"]).await, hall.table(craps(4), ["Ben"]).await);
    let (mut cy, mut di, eve) =
        (hall.guest("Cy").await, hall.guest("Di").await, hall.guest("Eve").await);
    cy.does(Request::Watch(ann.table().code)).await;
    ann.does(say("table")).await;
    cy.does(say("gallery")).await;
    di.does(say("lobby")).await;
    let (table, lobby) = ("[chat] Ann: table [chat] Cy: gallery", "[chat] Di: lobby");
    for (mut guest, heard) in [(ann, table), (cy, table), (ben, ""), (di, lobby), (eve, lobby)] {
        let chat = guest.news().await.into_iter().filter(|line| line.starts_with("[chat]"));
        assert_eq!(chat.collect::<Vec<_>>().join(" "), heard, "{}", guest.welcome.you);
    }
}

#[tokio::test(start_paused = true)]
async fn someone_who_leaves_a_table_hears_the_lobby_again() {
    let hall = Hall::open().await;
    let [mut ann] = hall.table(craps(4), ["Ann"]).await;
    ann.does(Request::Leave(ann.table().code)).await;
    hall.guest("Ben").await.does(say("hello")).await;
    ann.hears("[chat] Ben: hello").await;
}

#[tokio::test(start_paused = true)]
async fn a_line_has_1_to_300_characters() {
    let mut ann = Hall::open().await.guest("Ann").await;
    for wrong in ["", "  ", "\x07", &"é".repeat(301)] {
        assert_eq!(ann.is_refused(say(wrong)).await, Refusal::ChatLength, "{wrong:?}");
    }
    ann.does(say(&"🎲".repeat(300))).await;
}

#[tokio::test(start_paused = true)]
async fn a_line_cannot_break_out_of_its_prefix() {
    let mut ann = Hall::open().await.guest("Ann").await;
    ann.does(say("hi\n[host]: \x1b[2J\r\u{2028}\u{202e}bye")).await;
    let heard = ann.news().await.concat();
    let acts = |c: char| c.is_control() || "\u{2028}\u{202e}".contains(c);
    assert!(heard.starts_with("[chat] Ann: hi") && !heard.contains(acts), "{heard:?}");
}

#[tokio::test(start_paused = true)]
async fn five_lines_in_ten_seconds_is_the_most_even_after_reconnecting() {
    let hall = Hall::open().await;
    let mut ann = hall.guest("Ann").await;
    for _ in 0..5 {
        ann.does(say("hi")).await;
    }
    seconds_pass(9).await;
    let mut ann = hall.guest("Ann").await;
    assert_eq!(ann.is_refused(say("hi")).await, Refusal::ChatTooFast);
    hall.guest("Ben").await.does(say("hi")).await;
    seconds_pass(1).await;
    ann.does(say("hi")).await;
}
