//! A name is on one device at a time, and a code or a PIN moves it.

use std::net::Ipv4Addr;

use parlor_protocol::{Entry, Goodbye, Intent, Order, Refusal, Reply, Request};
use parlor_tests::games::craps;
use parlor_tests::{Script, TestClient, entry};
use serde_json::json;

use super::{code_of, is_taken, room, secret, with_proof};
use crate::admin::{KEY, host, name, order, with_new_token};
use crate::seconds_pass;

#[tokio::test(start_paused = true)]
async fn a_code_moves_the_name_with_its_seat_and_the_old_device_is_told() {
    let server = room().await;
    let [mut laptop] = server.table(craps(4), ["Cy"]).await;
    let (code, table) = (code_of(&mut laptop).await, laptop.table().code);
    let mut phone = server.try_connect(with_proof("cy", &code)).await.unwrap();
    assert_eq!(phone.welcome.seat, Some(table));
    assert_eq!(laptop.is_disconnected().await.pop(), Some(Goodbye::Moved.to_string()));
    assert_eq!(code_of(&mut phone).await, code, "a photo of it stays good");

    let server = server.restart().await;
    for (intent, pin) in
        [(Intent::Play, None), (Intent::LookUp, None), (Intent::Reconnect, Some(code.clone()))]
    {
        let laptop = server.try_connect(Entry { intent, pin, ..entry("Cy") }).await;
        assert_eq!(laptop.err(), Some(Refusal::Moved), "{intent:?}");
    }
    assert!(server.try_connect(Entry { pin: Some(code), ..entry("Cy") }).await.is_ok());
}

#[tokio::test(start_paused = true)]
async fn a_code_opens_one_name_is_slow_to_guess_and_outlasts_signing_out() {
    let server = room().await;
    let (mut ann, mut ben) = (server.client("Ann").await, server.client("Ben").await);
    let (anns, bens) = (code_of(&mut ann).await, code_of(&mut ben).await);
    ann.signs_out().await;
    assert!(is_taken(&server, "Ann").await);
    assert_eq!(server.try_connect(entry(anns.reveal())).await.err(), Some(Refusal::NameIsACode));
    server.client("Tiger 47").await;
    for _ in 0..5 {
        assert_eq!(
            server.try_connect(with_proof("Ann", &bens)).await.err(),
            Some(Refusal::WrongPin)
        );
    }
    let slowed = server.try_connect(with_proof("Ann", &anns)).await;
    assert_eq!(slowed.err(), Some(Refusal::SlowDown { seconds: 15 }));
    seconds_pass(15).await;
    assert!(server.try_connect(with_proof("Ann", &anns)).await.is_ok());
}

#[tokio::test(start_paused = true)]
async fn replacing_a_pin_takes_the_old_one_or_the_host() {
    let server = room().await;
    let mut cy = server.client("Cy").await;
    let (code, [first, second]) = (code_of(&mut cy).await, ["2468", "1357"].map(secret));
    let change = |old: &_| Request::ChangePin { old: Clone::clone(old), new: second.clone() };
    for _ in 0..2 {
        cy.does(Request::SetPin(first.clone())).await;
    }
    assert_eq!(cy.is_refused(Request::SetPin(second.clone())).await, Refusal::OldPinNeeded);
    assert_eq!(cy.is_refused(change(&code)).await, Refusal::WrongOldPin);
    cy.does(change(&first)).await;
    assert_eq!(cy.is_refused(change(&first)).await, Refusal::SlowDown { seconds: 15 });
    assert_eq!(server.try_connect(with_proof("Cy", &first)).await.err(), Some(Refusal::WrongPin));
    let mut cy = server.try_connect(with_proof("Cy", &second)).await.unwrap();

    order(&server, Order::ResetPin(name("Cy"))).await;
    seconds_pass(15).await;
    cy.does(Request::SetPin(secret("9999"))).await;
    assert_ne!(code_of(&mut cy).await, code);
    for old in [second, code] {
        assert_eq!(server.try_connect(with_proof("Cy", &old)).await.err(), Some(Refusal::WrongPin));
    }
}

#[tokio::test(start_paused = true)]
async fn a_look_up_leaves_the_window_that_is_playing_alone() {
    let server = room().await;
    let [mut ann] = server.table(craps(4), ["Ann"]).await;
    let (code, table) = (code_of(&mut ann).await, ann.table().code);
    for device in [entry("Ann"), with_proof("Ann", &code)] {
        let mut look =
            server.try_connect(Entry { intent: Intent::LookUp, ..device }).await.unwrap();
        assert_eq!((look.welcome.seat, look.tables(None).await.items.len()), (None, 1));
        for request in [Request::Join(table), Request::SignOut, Request::RejoinCode] {
            assert_eq!(look.is_refused(request).await, Refusal::OnlyLooking);
        }
    }
    seconds_pass(1).await;
    ann.does(Request::Start).await;
    ann.is_asked().await;
    let look = server.try_connect(Entry { intent: Intent::LookUp, ..entry("Ann") }).await.unwrap();
    order(&server, Order::Ban { name: name("Ann"), banned: true }).await;
    assert_eq!(look.is_disconnected().await, [Goodbye::Banned.to_string()]);
}

#[tokio::test(start_paused = true)]
async fn a_token_that_may_be_another_rooms_makes_no_player() {
    let server = room().await;
    let enters = async || {
        let mut entry = Script::entry("Ann");
        entry["intent"] = json!("play_if_known");
        Script::open(&server, "play").await.asks(entry).await
    };
    assert_eq!(enters().await["refusal"], "no_longer_known");
    Script::player(&server, "Ann").await;
    assert_eq!(enters().await["type"], "welcome");
}

#[tokio::test(start_paused = true)]
async fn the_hosts_key_gets_back_a_hosts_name_that_is_not_in_use_and_no_students() {
    let server = room().await;
    let as_host = |name| Entry { host_key: Some(KEY), ..with_new_token(name) };
    let (tess, _) = (host(&server).await, server.client("Ann").await);
    let id = tess.welcome.you.id;
    assert!(matches!(server.try_connect(as_host("Tess")).await, Err(Refusal::NameTaken { .. })));
    let server = server.restart().await;
    assert!(is_taken(&server, "Tess").await);
    assert!(matches!(server.try_connect(as_host("Ann")).await, Err(Refusal::NameTaken { .. })));
    assert_eq!(server.try_connect(as_host("Tess")).await.unwrap().welcome.you.id, id);
}

#[tokio::test(start_paused = true)]
async fn the_host_is_told_when_a_muted_players_device_takes_another_name() {
    let server = room().await;
    let comes = async |name, device| {
        let from = Ipv4Addr::new(192, 0, 2, device).into();
        TestClient::connect(server.pipe(from), &entry(name)).await.unwrap()
    };
    let (ann, mut tess) = (comes("Ann", 10).await, host(&server).await);
    let muted = tess.request(Request::Order(Order::Mute { name: name("Ann"), muted: true })).await;
    assert!(matches!(muted, Reply::Report(_)));
    ann.signs_out().await;
    for (name, device) in [("Ben", 11), ("Zed", 10), ("Zed", 10), ("Cy", 11)] {
        comes(name, device).await;
    }
    let told = "[server]: Zed has come in from the same address as Ann, who is muted. It may be the same student.";
    assert_eq!(tess.unread_lines().await, [told]);
}
