//! Where the word filter is on, and what the host can do about it.

use parlor_protocol::{ClassName, Entry, Intent, Order, Refusal};
use parlor_tests::{InProcessServer, entry};

use crate::admin::{KEY, host, name, order, with_new_token};
use crate::chat::say;

async fn room(is_a_class: bool) -> InProcessServer {
    let class = "Period 3".parse::<ClassName>().ok().filter(|_| is_a_class).map(|it| it.id());
    InProcessServer::with_config(|config| (config.host_key, config.class) = (Some(KEY), class))
        .await
}

async fn refusal_of(server: &InProcessServer, name: &str) -> Option<Refusal> {
    server.try_connect(with_new_token(name)).await.err()
}

#[tokio::test(start_paused = true)]
async fn it_is_on_in_a_class_and_off_elsewhere_until_the_host_switches_it() {
    for is_a_class in [true, false] {
        let server = room(is_a_class).await;
        assert_eq!(refusal_of(&server, "sh1t").await, is_a_class.then_some(Refusal::RudeName));
        order(&server, Order::FilterWords(!is_a_class)).await;
        let server = server.restart().await;
        assert_eq!(
            refusal_of(&server, "f u c k").await,
            (!is_a_class).then_some(Refusal::RudeName)
        );
    }
}

#[tokio::test(start_paused = true)]
async fn a_rude_line_reaches_no_one_and_counts_towards_the_limit() {
    let server = room(true).await;
    let (mut ann, mut ben) = (server.client("Ann").await, server.client("Ben").await);
    for _ in 0..5 {
        assert_eq!(ann.is_refused(say("this is sh1t")).await, Refusal::RudeChat);
    }
    assert_eq!(ann.is_refused(say("sorry")).await, Refusal::ChatTooFast);
    host(&server).await.does(say("who wrote sh1t?")).await;
    assert_eq!(ben.unread_lines().await, ["[chat] Tess: who wrote sh1t?"]);
}

#[tokio::test(start_paused = true)]
async fn the_host_can_allow_a_name_which_lets_in_no_other() {
    let server = room(true).await;
    assert_eq!(refusal_of(&server, "Dick").await, Some(Refusal::RudeName));
    assert!(!order(&server, Order::AllowName(name("DICK"))).await.contains("DICK"));
    let server = server.restart().await;
    server.client("Dick").await.does(say("I am Dick")).await;
    assert_eq!(refusal_of(&server, "Big Dick").await, Some(Refusal::RudeName));

    order(&server, Order::Forget(name("Dick"))).await;
    assert_eq!(refusal_of(&server, "Dick").await, Some(Refusal::RudeName));
}

#[tokio::test(start_paused = true)]
async fn a_name_from_before_it_was_switched_on_still_gets_in() {
    let server = room(false).await;
    server.client("Dick").await;
    order(&server, Order::FilterWords(true)).await;
    assert!(server.try_connect(Entry { intent: Intent::Reconnect, ..entry("Dick") }).await.is_ok());
}
