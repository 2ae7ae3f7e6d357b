//! The limits on logging in. A whole class shares one address, and no one can lock the rest out.

use std::net::{IpAddr, Ipv4Addr};

use parlor_protocol::{Entry, Intent, Refusal, Request, Secret, Token};
use parlor_tests::games::craps;
use parlor_tests::{InProcessServer, TestClient, entry};

use crate::seconds_pass;

const OTHER_ADDRESS: IpAddr = IpAddr::V4(Ipv4Addr::new(192, 0, 2, 2));

fn secret(text: &str) -> Secret {
    text.to_owned().into()
}

fn with_password(name: &str, password: &str) -> Entry {
    Entry { password: Some(secret(password)), ..entry(name) }
}

/// From a computer that has no token for the name.
fn with_pin(name: &str, pin: &str) -> Entry {
    Entry { pin: Some(secret(pin)), token: Token(rand::random()), ..entry(name) }
}

async fn server_with_password() -> InProcessServer {
    InProcessServer::with_config(|config| config.password = Some(secret("sesame"))).await
}

async fn refusal(server: &InProcessServer, entry: Entry) -> Option<Refusal> {
    server.try_connect(entry).await.err()
}

#[tokio::test(start_paused = true)]
async fn a_class_gets_its_names_at_once_and_more_come_slowly() {
    let server = InProcessServer::start().await;
    for number in 0..64 {
        server.client(&format!("P{number}")).await;
        let name = entry(&format!("Local {number}"));
        TestClient::connect(server.pipe(Ipv4Addr::LOCALHOST.into()), &name).await.unwrap();
    }
    assert_eq!(refusal(&server, entry("Ann")).await, Some(Refusal::SlowDown { seconds: 10 }));
    assert_eq!(refusal(&server, entry("P0")).await, None);
    assert!(TestClient::connect(server.pipe(OTHER_ADDRESS), &entry("Ben")).await.is_ok());
    assert!(
        TestClient::connect(server.pipe(Ipv4Addr::LOCALHOST.into()), &entry("Cy")).await.is_ok()
    );
    seconds_pass(10).await;
    assert_eq!(refusal(&server, entry("Ann")).await, None);
}

#[tokio::test(start_paused = true)]
async fn an_address_with_too_many_connections_is_told_that_the_server_is_full() {
    let server = InProcessServer::start().await;
    let _crowd: Vec<_> = (0..256).map(|_| server.pipe(InProcessServer::SHARED_ADDRESS)).collect();
    assert_eq!(refusal(&server, entry("Ann")).await, Some(Refusal::ServerFull));
    assert!(TestClient::connect(server.pipe(OTHER_ADDRESS), &entry("Ben")).await.is_ok());
    seconds_pass(6).await;
    assert_eq!(refusal(&server, entry("Ann")).await, None);
}

#[tokio::test(start_paused = true)]
async fn wrong_passwords_delay_only_the_one_who_types_them() {
    let server = server_with_password().await;
    assert_eq!(refusal(&server, entry("Ben")).await, Some(Refusal::PasswordNeeded));
    for _ in 0..5 {
        assert_eq!(refusal(&server, with_password("Ben", "x")).await, Some(Refusal::WrongPassword));
    }
    for _ in 0..100 {
        let refusal = refusal(&server, with_password("Ben", "sesame")).await;
        assert_eq!(refusal, Some(Refusal::SlowDown { seconds: 15 }));
    }
    assert_eq!(refusal(&server, with_password("Ann", "sesame")).await, None);
    seconds_pass(15).await;
    assert_eq!(refusal(&server, with_password("Ben", "sesame")).await, None);
}

#[tokio::test(start_paused = true)]
async fn changing_names_escapes_no_delay_and_a_valid_token_has_none() {
    let server = server_with_password().await;
    server.try_connect(with_password("Ann", "sesame")).await.unwrap();
    for number in 0..64 {
        let guess = with_password(&format!("P{number}"), "x");
        assert_eq!(refusal(&server, guess).await, Some(Refusal::WrongPassword));
    }
    let one_more = refusal(&server, with_password("Ben", "x")).await;
    assert_eq!(one_more, Some(Refusal::SlowDown { seconds: 6 }));
    assert_eq!(refusal(&server, entry("Ann")).await, None);
}

#[tokio::test(start_paused = true)]
async fn wrong_pins_are_delayed_for_each_name_from_any_address() {
    let server = InProcessServer::start().await;
    for name in ["Ann", "Ben"] {
        server.client(name).await.does(Request::SetPin(secret("2468"))).await;
    }
    for _ in 0..5 {
        assert_eq!(refusal(&server, with_pin("Ann", "0000")).await, Some(Refusal::WrongPin));
    }
    let elsewhere = TestClient::connect(server.pipe(OTHER_ADDRESS), &with_pin("ANN", "2468")).await;
    assert_eq!(elsewhere.err(), Some(Refusal::SlowDown { seconds: 15 }));
    assert_eq!(refusal(&server, entry("Ann")).await, None);
    assert_eq!(refusal(&server, with_pin("Ben", "2468")).await, None);
    seconds_pass(15).await;
    assert_eq!(refusal(&server, with_pin("Ann", "2468")).await, None);
}

#[tokio::test(start_paused = true)]
async fn no_pin_opens_a_name_that_has_none() {
    let server = InProcessServer::start().await;
    let too_short = Request::SetPin(secret("123"));
    assert_eq!(server.client("Ann").await.is_refused(too_short).await, Refusal::PinLength);
    let taken = Refusal::NameTaken { free: "Ann 2".parse().unwrap(), has_pin: false };
    assert_eq!(refusal(&server, with_pin("Ann", "123")).await, Some(taken));
}

#[tokio::test(start_paused = true)]
async fn wrong_codes_delay_only_the_one_who_types_them() {
    let server = InProcessServer::start().await;
    let join = Request::Join(server.client("Ann").await.opens(craps(4)).await);
    let code = "CCCCCCCCCCCC".parse().unwrap();
    for _ in 0..5 {
        let refusal = server.client("Ben").await.is_refused(Request::Join(code)).await;
        assert_eq!(refusal, Refusal::NoSuchTable { code });
    }
    let mut ben = server.client("Ben").await;
    assert_eq!(ben.is_refused(join.clone()).await, Refusal::SlowDown { seconds: 15 });
    server.client("Cy").await.does(join.clone()).await;
    seconds_pass(15).await;
    ben.does(join).await;
}

#[tokio::test(start_paused = true)]
#[ignore = "opens 16,384 tables, which is slow without --profile dist"]
async fn a_server_full_of_tables_says_so_until_one_closes() {
    let server = InProcessServer::start().await;
    for number in 1..16_384 {
        let (pipe, name) = (server.pipe(Ipv4Addr::LOCALHOST.into()), format!("P{number}"));
        let unlisted = parlor_protocol::Settings { game: craps(4), private: true };
        TestClient::connect(pipe, &entry(&name)).await.unwrap().opens(unlisted).await;
    }
    let (mut ann, mut ben) = (server.client("Ann").await, server.client("Ben").await);
    let last = ann.opens(craps(4)).await;
    assert_eq!(ben.is_refused(Request::Open(craps(4).into())).await, Refusal::TooManyTables);
    ann.does(Request::Leave(last)).await;
    ben.opens(craps(4)).await;
}

#[tokio::test(start_paused = true)]
async fn a_run_that_reconnects_yields_only_to_another_that_is_still_there() {
    let server = InProcessServer::start().await;
    let run = |run, intent| Entry { run, intent, ..entry("Ann") };
    let _half_open = server.try_connect(run(1, Intent::Play)).await.unwrap();
    let _again = server.try_connect(run(1, Intent::Reconnect)).await.unwrap();
    let mut newer = server.try_connect(run(2, Intent::Play)).await.unwrap();
    assert_eq!(refusal(&server, run(1, Intent::Reconnect)).await, Some(Refusal::Replaced));
    newer.catch_up().await;
    drop(newer);
    seconds_pass(1).await;
    assert_eq!(refusal(&server, run(1, Intent::Reconnect)).await, None);
}
