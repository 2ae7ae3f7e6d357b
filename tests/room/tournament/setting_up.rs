//! What the tests of tournaments have in common.

use std::sync::Arc;
use std::time::Duration;

use parlor_protocol::{
    Entry, MatchRounds, Minutes, Name, Order, Place, Reply, Request, Rounds, ServerMessage, Target,
    Text, Token, TournamentPhase, TournamentReport,
};
use parlor_server::storage::{self, Storage};
use parlor_tests::strategy::Steady;
use parlor_tests::{InProcessServer, TestClient, entry};
use parlor_view::TournamentView;

use crate::seconds_pass;

const KEY: Token = Token([7; 32]);

pub(super) async fn server_with_host_key(
    storage: Arc<dyn Storage>,
) -> (InProcessServer, TestClient) {
    let server = InProcessServer::with_storage(storage, |config| {
        // No one may stall a tournament, even in a room that has no clocks.
        (config.host_key, config.turn_time) = (Some(KEY), None);
    })
    .await;
    let host = server.try_connect(Entry { host_key: Some(KEY), ..entry("Tess") }).await;
    (server, host.expect("the key is right"))
}

pub(super) fn in_memory() -> Arc<dyn Storage> {
    storage::in_memory().expect("SQLite works in memory")
}

pub(super) fn at_pig(rounds: u16) -> Order {
    Order::OpenTournament { target: Target::clamped(30), rounds: Rounds::clamped(rounds) }
}

pub(super) fn timed(minutes: u16) -> Order {
    Order::OpenTimedTournament { target: Target::clamped(30), minutes: Minutes::clamped(minutes) }
}

/// Runs a server, and then drops its runtime. That ends every task wherever it is, as a kill does.
pub(super) fn until_killed<T>(run: impl Future<Output = T>) -> T {
    let mut builder = tokio::runtime::Builder::new_current_thread();
    builder.enable_time().start_paused(true).build().expect("a runtime starts").block_on(run)
}

pub(super) async fn orders(host: &mut TestClient, order: Order) -> String {
    let reply = host.request(Request::Order(order)).await;
    let Reply::Report(lines) = reply else { panic!("{reply:?}") };
    Vec::from_iter(lines.iter().map(Text::as_str)).join("\n")
}

pub(super) async fn entrant(server: &InProcessServer, name: &str) -> TestClient {
    let mut client = server.client(name).await;
    client.does(Request::SignUp(true)).await;
    client
}

/// A tournament that has just been started.
pub(super) async fn started<const N: usize>(
    opening: Order,
    names: [&str; N],
) -> (InProcessServer, TestClient, [TestClient; N]) {
    let (server, mut host) = server_with_host_key(in_memory()).await;
    orders(&mut host, opening).await;
    let mut entrants = Vec::new();
    for name in names {
        entrants.push(entrant(&server, name).await);
    }
    orders(&mut host, Order::StartTournament).await;
    (server, host, entrants.try_into().expect("there is a client for each name"))
}

pub(super) fn at_matches(rounds: u16) -> Order {
    Order::OpenMatchTournament { length: MatchRounds::clamped(3), rounds: Rounds::clamped(rounds) }
}

pub(super) fn name(name: &str) -> Name {
    name.parse().expect("it is a good name")
}

pub(super) async fn report(client: &mut TestClient) -> TournamentReport {
    let reply = client.request(Request::TournamentReport { number: None }).await;
    let Reply::TournamentReport(Some(report)) = reply else { panic!("{reply:?}") };
    *report
}

/// What a screen would show, from only what the server has sent unasked. Its countdown is as sent.
pub(super) async fn sentence(client: &mut TestClient) -> String {
    client.catch_up().await;
    let sent = client.messages.iter().rev().find_map(|message| match message {
        ServerMessage::Tournament(report) => Some(report),
        _ => None,
    });
    let view = TournamentView::of(sent.expect("a report has come"), &[client.welcome.you.id]);
    view.sentence.unwrap_or_default().on_screen(Duration::ZERO)
}

pub(super) fn place<'a>(report: &'a TournamentReport, name: &str) -> &'a Place {
    report.places.iter().find(|it| it.player.name.as_str() == name).expect("they have a place")
}

/// Has everyone answer what they are asked, and lets a second pass.
pub(super) async fn play_for_a_second(players: &mut [TestClient]) {
    for player in players {
        player.moves_if_asked(Steady { hold_at: 15, plays_again: false }).await;
    }
    seconds_pass(1).await;
}

pub(super) async fn play_until(
    players: &mut [TestClient],
    wanted: impl Fn(&TournamentReport) -> bool,
) -> TournamentReport {
    for _ in 0..1000 {
        let report = report(&mut players[0]).await;
        if wanted(&report) {
            return report;
        }
        play_for_a_second(players).await;
    }
    panic!("stalled at {:#?}", report(&mut players[0]).await)
}

pub(super) fn is_finished(report: &TournamentReport) -> bool {
    report.info.phase == TournamentPhase::Finished
}
