//! The limits on coming in. A whole class shares one address, and no one can lock the rest out.

use std::net::{IpAddr, Ipv4Addr};

use parlor_protocol::{Entry, Refusal, Request, Secret, Token};
use parlor_tests::games::craps;
use parlor_tests::{Guest, Hall, entry};

use crate::seconds_pass;

const NEXT_DOOR: IpAddr = IpAddr::V4(Ipv4Addr::new(192, 0, 2, 2));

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

async fn locked_hall() -> Hall {
    Hall::with(|config| config.password = Some(secret("sesame"))).await
}

async fn refusal(hall: &Hall, entry: Entry) -> Option<Refusal> {
    hall.knock(entry).await.err()
}

#[tokio::test(start_paused = true)]
async fn a_class_gets_its_names_at_once_and_more_come_slowly() {
    let hall = Hall::open().await;
    for number in 0..64 {
        hall.guest(&format!("P{number}")).await;
        let name = entry(&format!("Local {number}"));
        Guest::enter(hall.pipe(Ipv4Addr::LOCALHOST.into()), &name).await.unwrap();
    }
    assert_eq!(refusal(&hall, entry("Ann")).await, Some(Refusal::SlowDown { seconds: 10 }));
    assert_eq!(refusal(&hall, entry("P0")).await, None);
    assert!(Guest::enter(hall.pipe(NEXT_DOOR), &entry("Ben")).await.is_ok());
    assert!(Guest::enter(hall.pipe(Ipv4Addr::LOCALHOST.into()), &entry("Cy")).await.is_ok());
    seconds_pass(10).await;
    assert_eq!(refusal(&hall, entry("Ann")).await, None);
}

#[tokio::test(start_paused = true)]
async fn an_address_with_too_many_connections_is_told_that_the_server_is_full() {
    let hall = Hall::open().await;
    let _crowd: Vec<_> = (0..256).map(|_| hall.pipe(Hall::CLASSROOM)).collect();
    assert_eq!(refusal(&hall, entry("Ann")).await, Some(Refusal::ServerFull));
    assert!(Guest::enter(hall.pipe(NEXT_DOOR), &entry("Ben")).await.is_ok());
    seconds_pass(6).await;
    assert_eq!(refusal(&hall, entry("Ann")).await, None);
}

#[tokio::test(start_paused = true)]
async fn wrong_passwords_delay_only_the_one_who_types_them() {
    let hall = locked_hall().await;
    assert_eq!(refusal(&hall, entry("Ben")).await, Some(Refusal::PasswordNeeded));
    for _ in 0..5 {
        assert_eq!(refusal(&hall, with_password("Ben", "x")).await, Some(Refusal::WrongPassword));
    }
    for _ in 0..100 {
        let refusal = refusal(&hall, with_password("Ben", "sesame")).await;
        assert_eq!(refusal, Some(Refusal::SlowDown { seconds: 15 }));
    }
    assert_eq!(refusal(&hall, with_password("Ann", "sesame")).await, None);
    seconds_pass(15).await;
    assert_eq!(refusal(&hall, with_password("Ben", "sesame")).await, None);
}

#[tokio::test(start_paused = true)]
async fn changing_names_escapes_no_delay_and_a_valid_token_has_none() {
    let hall = locked_hall().await;
    hall.knock(with_password("Ann", "sesame")).await.unwrap();
    for number in 0..64 {
        let guess = with_password(&format!("P{number}"), "x");
        assert_eq!(refusal(&hall, guess).await, Some(Refusal::WrongPassword));
    }
    let one_more = refusal(&hall, with_password("Ben", "x")).await;
    assert_eq!(one_more, Some(Refusal::SlowDown { seconds: 6 }));
    assert_eq!(refusal(&hall, entry("Ann")).await, None);
}

#[tokio::test(start_paused = true)]
async fn wrong_pins_are_delayed_for_each_name_from_any_address() {
    let hall = Hall::open().await;
    for name in ["Ann", "Ben"] {
        hall.guest(name).await.does(Request::SetPin(secret("2468"))).await;
    }
    for _ in 0..5 {
        assert_eq!(refusal(&hall, with_pin("Ann", "0000")).await, Some(Refusal::WrongPin));
    }
    let elsewhere = Guest::enter(hall.pipe(NEXT_DOOR), &with_pin("ANN", "2468")).await;
    assert_eq!(elsewhere.err(), Some(Refusal::SlowDown { seconds: 15 }));
    assert_eq!(refusal(&hall, entry("Ann")).await, None);
    assert_eq!(refusal(&hall, with_pin("Ben", "2468")).await, None);
    seconds_pass(15).await;
    assert_eq!(refusal(&hall, with_pin("Ann", "2468")).await, None);
}

#[tokio::test(start_paused = true)]
async fn no_pin_opens_a_name_that_has_none() {
    let hall = Hall::open().await;
    let too_short = Request::SetPin(secret("123"));
    assert_eq!(hall.guest("Ann").await.is_refused(too_short).await, Refusal::PinLength);
    let taken = Refusal::NameTaken { free: "Ann 2".parse().unwrap(), has_pin: false };
    assert_eq!(refusal(&hall, with_pin("Ann", "123")).await, Some(taken));
}

#[tokio::test(start_paused = true)]
async fn wrong_codes_delay_only_the_one_who_types_them() {
    let hall = Hall::open().await;
    let join = Request::Join(hall.guest("Ann").await.opens(craps(4)).await);
    let code = "CCCCCCCCCCCC".parse().unwrap();
    for _ in 0..5 {
        let refusal = hall.guest("Ben").await.is_refused(Request::Join(code)).await;
        assert_eq!(refusal, Refusal::NoSuchTable { code });
    }
    let mut ben = hall.guest("Ben").await;
    assert_eq!(ben.is_refused(join.clone()).await, Refusal::SlowDown { seconds: 15 });
    hall.guest("Cy").await.does(join.clone()).await;
    seconds_pass(15).await;
    ben.does(join).await;
}

#[tokio::test(start_paused = true)]
#[ignore = "opens 16,384 tables, which is slow without --release"]
async fn a_server_full_of_tables_says_so_until_one_closes() {
    let hall = Hall::open().await;
    for number in 1..16_384 {
        let (pipe, name) = (hall.pipe(Ipv4Addr::LOCALHOST.into()), format!("P{number}"));
        let unlisted = parlor_protocol::Settings { game: craps(4), private: true };
        Guest::enter(pipe, &entry(&name)).await.unwrap().opens(unlisted).await;
    }
    let (mut ann, mut ben) = (hall.guest("Ann").await, hall.guest("Ben").await);
    let last = ann.opens(craps(4)).await;
    assert_eq!(ben.is_refused(Request::Open(craps(4).into())).await, Refusal::TooManyTables);
    ann.does(Request::Leave(last)).await;
    ben.opens(craps(4)).await;
}

#[tokio::test(start_paused = true)]
async fn a_run_that_reconnects_yields_only_to_another_that_is_still_there() {
    let hall = Hall::open().await;
    let run = |run, reconnecting| Entry { run, reconnecting, ..entry("Ann") };
    let _half_open = hall.knock(run(1, false)).await.unwrap();
    let _again = hall.knock(run(1, true)).await.unwrap();
    let mut newer = hall.knock(run(2, false)).await.unwrap();
    assert_eq!(refusal(&hall, run(1, true)).await, Some(Refusal::Replaced));
    newer.catch_up().await;
    drop(newer);
    seconds_pass(1).await;
    assert_eq!(refusal(&hall, run(1, true)).await, None);
}
