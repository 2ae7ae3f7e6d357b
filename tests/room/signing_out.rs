//! What becomes of a seat, a token and a name when their player signs out.

use parlor_protocol::{Entry, Order, Refusal, Reply, Request, Rounds, Target};
use parlor_tests::games::craps;
use parlor_tests::{InProcessServer, Script, entry};

use crate::admin::{KEY, host, with_new_token};

async fn is_taken(server: &InProcessServer, attempt: Entry) -> bool {
    matches!(server.try_connect(attempt).await, Err(Refusal::NameTaken { .. }))
}

#[tokio::test(start_paused = true)]
async fn the_seat_is_given_up_and_only_the_pin_opens_the_name_again() {
    let server = InProcessServer::start().await;
    let [mut ann, mut ben] = server.table(craps(2), ["Ann", "Ben"]).await;
    let (id, pin) = (ann.welcome.you.id, || "2468".to_owned().into());
    assert_eq!(
        ann.request(Request::Account).await,
        Reply::Account { has_pin: false, has_code: false }
    );
    ann.does(Request::SetPin(pin())).await;
    assert_eq!(
        ann.request(Request::Account).await,
        Reply::Account { has_pin: true, has_code: false }
    );
    ann.signs_out().await;
    ben.receives("Ann leaves.").await;

    assert!(is_taken(&server, entry("Ann")).await, "a copy of the token is no use");
    let back = server.try_connect(Entry { pin: Some(pin()), ..with_new_token("Ann") }).await;
    let back = back.unwrap().welcome;
    assert_eq!((back.you.id, back.seat, back.missed), (id, None, None));
}

#[tokio::test(start_paused = true)]
async fn a_name_with_no_games_is_freed_for_a_new_player() {
    let server = InProcessServer::start().await;
    for (name, next) in [("Ann", "ANN"), ("'Bo", "’Bo")] {
        let first = server.client(name).await;
        let id = first.welcome.you.id;
        first.signs_out().await;
        let second = server.try_connect(with_new_token(next)).await.unwrap().welcome.you;
        assert!(second.id != id && second.name.as_str() == next, "{second:?}");
    }
}

#[tokio::test(start_paused = true)]
async fn a_name_with_games_or_a_sanction_is_not_freed() {
    let server = InProcessServer::with_config(|config| config.host_key = Some(KEY)).await;
    let [mut ann] = server.table(craps(1), ["Ann"]).await;
    ann.answers("5").await;
    ann.is_asked().await;
    let ben = server.client("Ben").await;
    let mute = Order::Mute { name: ben.welcome.you.name.clone(), muted: true };
    host(&server).await.request(Request::Order(mute)).await;
    for (player, name) in [(ann, "Ann"), (ben, "Ben")] {
        player.signs_out().await;
        assert!(is_taken(&server, with_new_token(name)).await, "{name}");
    }
}

#[tokio::test(start_paused = true)]
async fn someone_who_cannot_come_back_is_taken_out_of_the_tournament() {
    let server = InProcessServer::with_config(|config| config.host_key = Some(KEY)).await;
    let mut host = host(&server).await;
    let open = Order::OpenTournament { target: Target::clamped(30), rounds: Rounds::clamped(1) };
    host.request(Request::Order(open)).await;
    let mut ann = server.client("Ann").await;
    ann.does(Request::SignUp(true)).await;
    ann.signs_out().await;
    let Reply::TournamentReport(Some(it)) = host.request(Request::Tournament).await else {
        panic!()
    };
    assert_eq!(it.entrants().count(), 0);
}

#[tokio::test(start_paused = true)]
async fn an_entry_that_is_only_for_a_seat_otherwise_changes_nothing() {
    let server = InProcessServer::start().await;
    let enters = async |name| {
        let mut entry = Script::entry(name);
        entry["only_if_seated"] = true.into();
        Script::open(&server, "play").await.asks(entry).await
    };
    assert_eq!(enters("Ann").await["refusal"], "not_seated");
    let mut ann = server.try_connect(with_new_token("Ann")).await.unwrap();
    let mut ben = server.client("Ben").await;
    assert_eq!(enters("Ben").await["refusal"], "not_seated");
    let code = ann.opens(craps(4)).await;
    ben.does(Request::Join(code)).await;
    assert_eq!(enters("Ben").await["seat"], code.as_str());
}
