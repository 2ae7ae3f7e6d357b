//! The host's controls, and who has them.

use std::net::Ipv4Addr;
use std::time::Duration;

use parlor_protocol::{Entry, Goodbye, Intent, Name, Order, Refusal, Reply, Request, Text, Token};
use parlor_tests::games::{craps, twentyone, winner_stays};
use parlor_tests::{InProcessServer, TestClient, entry};

use crate::chat::say;

pub(crate) const KEY: Token = Token([7; 32]);

/// Every table deals 2s.
async fn server_with_host_key() -> InProcessServer {
    let twos = ["2"; 8].join(",").parse().ok();
    InProcessServer::with_config(|config| (config.host_key, config.rehearsal) = (Some(KEY), twos))
        .await
}

pub(crate) async fn host(server: &InProcessServer) -> TestClient {
    server
        .try_connect(Entry { host_key: Some(KEY), ..entry("Tess") })
        .await
        .expect("the key is right")
}

/// Has the host carry out an order, and gives the report.
pub(crate) async fn order(server: &InProcessServer, order: Order) -> String {
    match host(server).await.request(Request::Order(order)).await {
        Reply::Report(lines) => lines.iter().map(Text::as_str).collect::<Vec<_>>().join(" "),
        reply => panic!("the order got {reply:?}"),
    }
}

pub(crate) async fn refusal(server: &InProcessServer, order: Order) -> Refusal {
    host(server).await.is_refused(Request::Order(order)).await
}

pub(crate) fn name(name: &str) -> Name {
    entry(name).name
}

/// From a computer that has no token for the name.
pub(crate) fn with_new_token(name: &str) -> Entry {
    Entry { token: Token(rand::random()), ..entry(name) }
}

#[tokio::test(start_paused = true)]
async fn a_name_is_one_player_whatever_punctuation_a_phone_gives_it() {
    let server = server_with_host_key().await;
    server.client("Ben").await;
    for (stored, typed) in
        [("O'Neil", "O’Neil"), ("D´Arcy", "d'arcy"), ("Jo--Jo", "Jo—Jo"), ("„Al“", "\"Al\"")]
    {
        server.client(stored).await;
        let taken = server.try_connect(with_new_token(typed)).await.err();
        assert!(matches!(taken, Some(Refusal::NameTaken { .. })), "{typed}: {taken:?}");
        let rename = Order::Rename { name: name("Ben"), to: name(typed) };
        assert_eq!(refusal(&server, rename).await, Refusal::NameUnavailable);

        let report = order(&server, Order::Ban { name: name(typed), banned: true }).await;
        assert!(report.starts_with(&format!("{stored} is banned.")), "{report}");
        assert_eq!(server.try_connect(with_new_token(typed)).await.err(), Some(Refusal::Banned));
    }
}

#[tokio::test(start_paused = true)]
async fn no_one_gets_a_name_that_would_pass_for_chat_the_host_or_the_game() {
    let server = server_with_host_key().await;
    server.client("Ben").await;
    for misleading in ["[chat] Ann", "Ann꞉ I give up", "Ann (the host)", "Ann wins 21 to 0."] {
        let reserved = Refusal::NameReserved { free: name("Player 2") };
        assert_eq!(server.try_connect(entry(misleading)).await.err(), Some(reserved));
        let rename = Order::Rename { name: name("Ben"), to: name(misleading) };
        assert_eq!(refusal(&server, rename).await, Refusal::NameUnavailable);
    }
}

#[tokio::test(start_paused = true)]
async fn neither_the_hosts_name_nor_loopback_nor_a_wrong_key_gives_the_controls() {
    let server = server_with_host_key().await;
    assert!(host(&server).await.welcome.is_host);
    let here = server.pipe(Ipv4Addr::LOCALHOST.into());
    let mut keyless = TestClient::connect(here, &entry("Tess")).await.unwrap();
    assert!(!keyless.welcome.is_host);
    for order in [Order::Restrictions, Order::AllowChat(false), Order::Kick(name("Tess"))] {
        assert_eq!(keyless.is_refused(Request::Order(order)).await, Refusal::NotHost);
    }
    let wrong = Entry { host_key: Some(Token([8; 32])), ..entry("Tess") };
    assert_eq!(server.try_connect(wrong.clone()).await.err(), Some(Refusal::WrongHostKey));
    assert_eq!(
        InProcessServer::start().await.try_connect(wrong).await.err(),
        Some(Refusal::WrongHostKey)
    );
}

#[tokio::test(start_paused = true)]
async fn an_announcement_reaches_tables_and_the_lobby() {
    let server = server_with_host_key().await;
    let ([mut ann], mut ben) = (server.table(craps(4), ["Ann"]).await, server.client("Ben").await);
    order(&server, Order::Announce(Text::lossy("Five minutes"))).await;
    ann.receives("[host]: Five minutes").await;
    ben.receives("[host]: Five minutes").await;
}

#[tokio::test(start_paused = true)]
async fn a_mute_and_the_switches_last_through_a_restart_until_they_are_lifted() {
    let server = server_with_host_key().await;
    let mut ann = server.client("Ann").await;
    order(&server, Order::Mute { name: name("ann"), muted: true }).await;
    assert_eq!(ann.is_refused(say("hi")).await, Refusal::Muted);
    order(&server, Order::AllowChat(false)).await;
    order(&server, Order::AllowNewNames(false)).await;

    let server = server.restart().await;
    let mut ann = server.client("Ann").await;
    assert_eq!(server.try_connect(entry("Ben")).await.err(), Some(Refusal::ClosedToNewNames));
    assert_eq!(ann.is_refused(say("hi")).await, Refusal::ChatIsOff);
    host(&server).await.does(say("I still can")).await;
    order(&server, Order::AllowChat(true)).await;
    assert_eq!(ann.is_refused(say("hi")).await, Refusal::Muted);
    order(&server, Order::Mute { name: name("Ann"), muted: false }).await;
    order(&server, Order::AllowNewNames(true)).await;
    let mut ben = server.client("Ben").await;
    ann.does(say("hi")).await;
    ben.receives("[chat] Ann: hi").await;
}

#[tokio::test(start_paused = true)]
async fn a_new_name_shows_at_the_table_in_chat_and_in_the_list() {
    let server = server_with_host_key().await;
    let [mut rude, mut ben] = server.table(craps(4), ["Rude", "Ben"]).await;
    let rename = |to| Order::Rename { name: name("Rude"), to: name(to) };
    for taken in ["BEN", "Dealer"] {
        assert_eq!(refusal(&server, rename(taken)).await, Refusal::NameUnavailable);
    }
    order(&server, rename("Ann")).await;
    rude.does(say("sorry")).await;
    ben.receives("Rude is now called Ann.").await;
    ben.receives("[chat] Ann: sorry").await;
    let page = ben.tables(None).await;
    assert_eq!(page.items[0].players, [name("Ann"), name("Ben")]);
    assert_eq!(server.restart().await.client("Rude").await.welcome.you.name, name("Ann"));
}

#[tokio::test(start_paused = true)]
async fn a_kick_costs_the_seat_and_not_the_name() {
    let server = server_with_host_key().await;
    let [ann, mut ben] = server.table(craps(4), ["Ann", "Ben"]).await;
    order(&server, Order::Kick(name("Ann"))).await;
    assert_eq!(ann.is_disconnected().await.pop(), Some(Goodbye::Kicked.to_string()));
    ben.receives("Ann is removed from the table.").await;
    assert_eq!(server.client("Ann").await.welcome.seat, None);
    assert_eq!(refusal(&server, Order::Kick(name("Tess"))).await, Refusal::NotOnYourself);
    let nobody = Refusal::NoSuchPlayer { name: name("Cy") };
    assert_eq!(refusal(&server, Order::Kick(name("Cy"))).await, nobody);
}

#[tokio::test(start_paused = true)]
async fn a_ban_is_on_one_player_and_survives_a_restart_and_a_release() {
    let server = server_with_host_key().await;
    let ann = server.client("Ann").await;
    order(&server, Order::Ban { name: name("Ann"), banned: true }).await;
    assert_eq!(ann.is_disconnected().await, [Goodbye::Banned.to_string()]);
    let server = server.restart().await;
    order(&server, Order::ReleaseAllOffline).await;
    for attempt in
        [entry("Ann"), with_new_token("ANN"), Entry { name: name("Nan"), ..entry("Ann") }]
    {
        assert_eq!(server.try_connect(attempt).await.err(), Some(Refusal::Banned));
    }
    server.client("Ben").await;
    assert!(order(&server, Order::Restrictions).await.starts_with("Banned: Ann."));
    order(&server, Order::Ban { name: name("Ann"), banned: false }).await;
    assert!(server.try_connect(entry("Ann")).await.is_ok());
}

#[tokio::test(start_paused = true)]
async fn an_address_ban_shows_whom_it_hits_and_spares_the_host() {
    let (server, other_address) = (server_with_host_key().await, [192, 0, 2, 2].into());
    let (mut ann, ben) = (server.client("Ann").await, server.client("Ben").await);
    let mut cy = TestClient::connect(server.pipe(other_address), &entry("Cy")).await.unwrap();
    let preview = order(&server, Order::Trace(name("Ann"))).await;
    assert!(preview.starts_with("Ann is at 192.0.2.1. Banning it would hit: Ann, Ben."));
    assert!(ann.unread_lines().await.is_empty());

    order(&server, Order::BanAddress { address: InProcessServer::SHARED_ADDRESS, banned: true })
        .await;
    assert_eq!(ben.is_disconnected().await, [Goodbye::Banned.to_string()]);
    assert!(cy.unread_lines().await.is_empty());
    let server = server.restart().await;
    assert_eq!(server.try_connect(entry("Di")).await.err(), Some(Refusal::Banned));
    order(&server, Order::BanAddress { address: InProcessServer::SHARED_ADDRESS, banned: false })
        .await;
    assert!(server.try_connect(entry("Ben")).await.is_ok());
}

#[tokio::test(start_paused = true)]
async fn closing_a_table_returns_the_bets_in_play() {
    for (game, typed, parting) in [
        (twentyone(2), "20;5", "Ann cashes out $20.00. Net: $0.00."),
        (craps(2), "5", "Ann leaves. Net: $0.00."),
    ] {
        let server = server_with_host_key().await;
        let [mut ann, mut ben] = server.table(game, ["Ann", "Ben"]).await;
        if game == twentyone(2) {
            ben.answers("50").await;
        }
        ann.answers(typed).await;
        let code = ann.table().code;
        order(&server, Order::CloseTable(code)).await;
        ann.receives("The host closes the table.").await;
        ann.receives(parting).await;
        assert_eq!(ben.is_refused(Request::Join(code)).await, Refusal::NoSuchTable { code });
    }
}

#[tokio::test(start_paused = true)]
async fn a_released_name_goes_with_its_seat_to_the_next_who_asks() {
    let server = server_with_host_key().await;
    let [ann] = server.table(craps(4), ["Ann"]).await;
    assert_eq!(refusal(&server, Order::Release(name("Ann"))).await, Refusal::StillConnected);
    let server = server.restart().await;
    order(&server, Order::Release(name("Ann"))).await;
    for intent in [Intent::Reconnect, Intent::Play, Intent::Play] {
        let old_device = server.try_connect(Entry { intent, ..entry("Ann") }).await;
        assert_eq!(old_device.err(), Some(Refusal::Released));
    }
    let again = server.try_connect(with_new_token("Ann")).await.unwrap().welcome;
    assert_eq!((again.you.id, again.seat), (ann.welcome.you.id, Some(ann.table().code)));
    assert_eq!(server.try_connect(entry("Ann")).await.err(), Some(Refusal::Moved));
}

#[tokio::test(start_paused = true)]
async fn releasing_all_who_are_offline_leaves_the_others_their_names() {
    let server = server_with_host_key().await;
    server.table(craps(4), ["Ann", "Ben", "Cy"]).await;
    let server = server.restart().await;
    let _cy = server.client("Cy").await;
    assert!(order(&server, Order::ReleaseAllOffline).await.starts_with("Names released: 2."));
    assert!(server.try_connect(with_new_token("Ann")).await.is_ok());
    assert_eq!(server.try_connect(entry("Ben")).await.err(), Some(Refusal::Released));
    assert!(server.try_connect(with_new_token("Ben")).await.is_ok_and(|ben| ben.seat().is_some()));
    assert!(matches!(
        server.try_connect(with_new_token("Cy")).await,
        Err(Refusal::NameTaken { .. })
    ));
}

#[tokio::test(start_paused = true)]
async fn the_status_counts_connections_tables_and_the_last_minutes_moves() {
    let server = server_with_host_key().await;
    let [mut ann] = server.table(twentyone(1), ["Ann"]).await;
    ann.answers("20; 10; y").await;
    tokio::time::sleep(Duration::from_secs(10)).await;
    let _yet_to_greet = server.pipe(InProcessServer::SHARED_ADDRESS);
    let status = order(&server, Order::Status).await;
    let (counts, memory) = status.split_once(" Memory: ").unwrap();
    assert_eq!(
        counts,
        "Connections: 3. Players in the room: 2. Tables: 1. \
         Moves a second: 0.30 in the last minute. \
         Commit time: 0.0 ms on average, 0.0 ms at worst in the last minute."
    );
    assert!(memory.ends_with(" MiB. Log lines lost: 0."), "{memory}");
    assert_eq!(ann.is_refused(Request::Order(Order::Status)).await, Refusal::NotHost);
}

#[tokio::test(start_paused = true)]
async fn a_new_name_and_a_kick_reach_someone_in_a_queue() {
    let server = server_with_host_key().await;
    let [mut ann, _ben, _rude] = server.table(winner_stays(50), ["Ann", "Ben", "Rude"]).await;
    order(&server, Order::Rename { name: name("Rude"), to: name("Cat") }).await;
    ann.receives("Rude is now called Cat.").await;
    order(&server, Order::Kick(name("Cat"))).await;
    ann.receives("Cat is removed from the queue.").await;
}
