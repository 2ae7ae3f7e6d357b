//! The host's controls, and who has them.

use std::net::Ipv4Addr;
use std::time::Duration;

use parlor_protocol::{Entry, Goodbye, Name, Order, Refusal, Reply, Request, Text, Token};
use parlor_tests::games::{craps, twentyone};
use parlor_tests::{Guest, Hall, entry};

use crate::chat::say;

const KEY: Token = Token([7; 32]);

/// Every table deals 2s.
async fn hosted() -> Hall {
    let twos = ["2"; 8].join(",").parse().ok();
    Hall::with(|config| (config.host_key, config.rehearsal) = (Some(KEY), twos)).await
}

async fn host(hall: &Hall) -> Guest {
    hall.knock(Entry { host_key: Some(KEY), ..entry("Tess") }).await.expect("the key is right")
}

/// Has the host carry out an order, and gives the report.
async fn order(hall: &Hall, order: Order) -> String {
    match host(hall).await.request(Request::Order(order)).await {
        Reply::Report(lines) => lines.iter().map(Text::as_str).collect::<Vec<_>>().join(" "),
        reply => panic!("the order got {reply:?}"),
    }
}

async fn refusal(hall: &Hall, order: Order) -> Refusal {
    host(hall).await.is_refused(Request::Order(order)).await
}

fn name(name: &str) -> Name {
    entry(name).name
}

/// From a computer that has no token for the name.
fn afresh(name: &str) -> Entry {
    Entry { token: Token(rand::random()), ..entry(name) }
}

#[tokio::test(start_paused = true)]
async fn neither_the_hosts_name_nor_loopback_nor_a_wrong_key_gives_the_controls() {
    let hall = hosted().await;
    assert!(host(&hall).await.welcome.is_host);
    let here = hall.pipe(Ipv4Addr::LOCALHOST.into());
    let mut keyless = Guest::enter(here, &entry("Tess")).await.unwrap();
    assert!(!keyless.welcome.is_host);
    for order in [Order::Restrictions, Order::AllowChat(false), Order::Kick(name("Tess"))] {
        assert_eq!(keyless.is_refused(Request::Order(order)).await, Refusal::NotHost);
    }
    let wrong = Entry { host_key: Some(Token([8; 32])), ..entry("Tess") };
    assert_eq!(hall.knock(wrong.clone()).await.err(), Some(Refusal::WrongHostKey));
    assert_eq!(Hall::open().await.knock(wrong).await.err(), Some(Refusal::WrongHostKey));
}

#[tokio::test(start_paused = true)]
async fn an_announcement_reaches_tables_and_the_lobby() {
    let hall = hosted().await;
    let ([mut ann], mut ben) = (hall.table(craps(4), ["Ann"]).await, hall.guest("Ben").await);
    order(&hall, Order::Announce(Text::lossy("Five minutes"))).await;
    ann.hears("[host]: Five minutes").await;
    ben.hears("[host]: Five minutes").await;
}

#[tokio::test(start_paused = true)]
async fn a_mute_and_the_switches_last_through_a_restart_until_they_are_lifted() {
    let hall = hosted().await;
    let mut ann = hall.guest("Ann").await;
    order(&hall, Order::Mute { name: name("ann"), muted: true }).await;
    assert_eq!(ann.is_refused(say("hi")).await, Refusal::Muted);
    order(&hall, Order::AllowChat(false)).await;
    order(&hall, Order::AllowNewNames(false)).await;

    let hall = hall.restart().await;
    let mut ann = hall.guest("Ann").await;
    assert_eq!(hall.knock(entry("Ben")).await.err(), Some(Refusal::ClosedToNewNames));
    assert_eq!(ann.is_refused(say("hi")).await, Refusal::ChatIsOff);
    host(&hall).await.does(say("I still can")).await;
    order(&hall, Order::AllowChat(true)).await;
    assert_eq!(ann.is_refused(say("hi")).await, Refusal::Muted);
    order(&hall, Order::Mute { name: name("Ann"), muted: false }).await;
    order(&hall, Order::AllowNewNames(true)).await;
    let mut ben = hall.guest("Ben").await;
    ann.does(say("hi")).await;
    ben.hears("[chat] Ann: hi").await;
}

#[tokio::test(start_paused = true)]
async fn a_new_name_shows_at_the_table_in_chat_and_in_the_list() {
    let hall = hosted().await;
    let [mut rude, mut ben] = hall.table(craps(4), ["Rude", "Ben"]).await;
    let rename = |to| Order::Rename { name: name("Rude"), to: name(to) };
    for taken in ["BEN", "Dealer"] {
        assert_eq!(refusal(&hall, rename(taken)).await, Refusal::NameUnavailable);
    }
    order(&hall, rename("Ann")).await;
    rude.does(say("sorry")).await;
    ben.hears("Rude is now called Ann.").await;
    ben.hears("[chat] Ann: sorry").await;
    let Reply::Tables(page) = ben.request(Request::Tables { before: None }).await else { panic!() };
    assert_eq!(page.items[0].players, [name("Ann"), name("Ben")]);
    assert_eq!(hall.restart().await.guest("Rude").await.welcome.you.name, name("Ann"));
}

#[tokio::test(start_paused = true)]
async fn a_kick_costs_the_seat_and_not_the_name() {
    let hall = hosted().await;
    let [ann, mut ben] = hall.table(craps(4), ["Ann", "Ben"]).await;
    order(&hall, Order::Kick(name("Ann"))).await;
    assert_eq!(ann.is_shown_out().await.pop(), Some(Goodbye::Kicked.to_string()));
    ben.hears("Ann is removed from the table.").await;
    assert_eq!(hall.guest("Ann").await.welcome.seat, None);
    assert_eq!(refusal(&hall, Order::Kick(name("Tess"))).await, Refusal::NotOnYourself);
    let nobody = Refusal::NoSuchPlayer { name: name("Cy") };
    assert_eq!(refusal(&hall, Order::Kick(name("Cy"))).await, nobody);
}

#[tokio::test(start_paused = true)]
async fn a_ban_is_on_one_player_and_survives_a_restart_and_a_release() {
    let hall = hosted().await;
    let ann = hall.guest("Ann").await;
    order(&hall, Order::Ban { name: name("Ann"), banned: true }).await;
    assert_eq!(ann.is_shown_out().await, [Goodbye::Banned.to_string()]);
    let hall = hall.restart().await;
    order(&hall, Order::ReleaseAllOffline).await;
    for attempt in [entry("Ann"), afresh("ANN"), Entry { name: name("Nan"), ..entry("Ann") }] {
        assert_eq!(hall.knock(attempt).await.err(), Some(Refusal::Banned));
    }
    hall.guest("Ben").await;
    assert!(order(&hall, Order::Restrictions).await.starts_with("Banned: Ann."));
    order(&hall, Order::Ban { name: name("Ann"), banned: false }).await;
    assert!(hall.knock(entry("Ann")).await.is_ok());
}

#[tokio::test(start_paused = true)]
async fn an_address_ban_shows_whom_it_hits_and_spares_the_host() {
    let (hall, next_door) = (hosted().await, [192, 0, 2, 2].into());
    let (mut ann, ben) = (hall.guest("Ann").await, hall.guest("Ben").await);
    let mut cy = Guest::enter(hall.pipe(next_door), &entry("Cy")).await.unwrap();
    let preview = order(&hall, Order::Trace(name("Ann"))).await;
    assert!(preview.starts_with("Ann is at 192.0.2.1. Banning it would hit: Ann, Ben."));
    assert!(ann.news().await.is_empty());

    order(&hall, Order::BanAddress { address: Hall::CLASSROOM, banned: true }).await;
    assert_eq!(ben.is_shown_out().await, [Goodbye::Banned.to_string()]);
    assert!(cy.news().await.is_empty());
    let hall = hall.restart().await;
    assert_eq!(hall.knock(entry("Di")).await.err(), Some(Refusal::Banned));
    order(&hall, Order::BanAddress { address: Hall::CLASSROOM, banned: false }).await;
    assert!(hall.knock(entry("Ben")).await.is_ok());
}

#[tokio::test(start_paused = true)]
async fn closing_a_table_returns_the_bets_in_play() {
    for (game, typed, parting) in [
        (twentyone(2), "20;5", "Ann cashes out $20.00. Net: $0.00."),
        (craps(2), "5", "Ann leaves. Net: $0.00."),
    ] {
        let hall = hosted().await;
        let [mut ann, mut ben] = hall.table(game, ["Ann", "Ben"]).await;
        if game == twentyone(2) {
            ben.answers("50").await;
        }
        ann.answers(typed).await;
        let code = ann.table().code;
        order(&hall, Order::CloseTable(code)).await;
        ann.hears("The host closes the table.").await;
        ann.hears(parting).await;
        assert_eq!(ben.is_refused(Request::Join(code)).await, Refusal::NoSuchTable { code });
    }
}

#[tokio::test(start_paused = true)]
async fn a_released_name_goes_with_its_seat_to_the_next_who_asks() {
    let hall = hosted().await;
    let [ann] = hall.table(craps(4), ["Ann"]).await;
    assert_eq!(refusal(&hall, Order::Release(name("Ann"))).await, Refusal::StillConnected);
    let hall = hall.restart().await;
    order(&hall, Order::Release(name("Ann"))).await;
    let again = hall.knock(afresh("Ann")).await.unwrap().welcome;
    assert_eq!((again.you.id, again.seat), (ann.welcome.you.id, Some(ann.table().code)));
    assert!(matches!(hall.knock(entry("Ann")).await, Err(Refusal::NameTaken { .. })));
}

#[tokio::test(start_paused = true)]
async fn releasing_all_who_are_offline_leaves_the_others_their_names() {
    let hall = hosted().await;
    hall.table(craps(4), ["Ann", "Ben", "Cy"]).await;
    let hall = hall.restart().await;
    let _cy = hall.guest("Cy").await;
    assert!(order(&hall, Order::ReleaseAllOffline).await.starts_with("Names released: 2."));
    assert!(hall.knock(afresh("Ann")).await.is_ok());
    assert!(hall.knock(entry("Ben")).await.is_ok_and(|ben| ben.seat().is_some()));
    assert!(matches!(hall.knock(afresh("Cy")).await, Err(Refusal::NameTaken { .. })));
}

#[tokio::test(start_paused = true)]
async fn the_status_counts_connections_tables_and_the_last_minutes_moves() {
    let hall = hosted().await;
    let [mut ann] = hall.table(twentyone(1), ["Ann"]).await;
    ann.answers("20; 10; y").await;
    tokio::time::sleep(Duration::from_secs(10)).await;
    let _yet_to_greet = hall.pipe(Hall::CLASSROOM);
    let status = order(&hall, Order::Status).await;
    let (counts, memory) = status.split_once(" Memory: ").unwrap();
    assert_eq!(
        counts,
        "Connections: 3. Players in the room: 2. Tables: 1. \
         Moves a second: 0.30 in the last minute. \
         Commit time: 0.0 ms on average, 0.0 ms at worst in the last minute."
    );
    assert!(memory.ends_with(" MiB."), "{memory}");
    assert_eq!(ann.is_refused(Request::Order(Order::Status)).await, Refusal::NotHost);
}
