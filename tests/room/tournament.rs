//! Tournaments, from signing up to the last standings.

use std::collections::BTreeSet;
use std::sync::Arc;

use parlor_protocol::{
    Doing, Entry, Order, Place, Refusal, Reply, Request, Rounds, Target, Token, Tournament,
    TournamentPhase,
};
use parlor_server::Config;
use parlor_server::storage::{self, Storage};
use parlor_tests::games::{craps, twentyone};
use parlor_tests::strategy::Steady;
use parlor_tests::{InProcessServer, TestClient, entry};

use crate::{seconds_pass, seconds_until, server_is_paused};

const KEY: Token = Token([7; 32]);

async fn server_with_host_key(storage: Arc<dyn Storage>) -> (InProcessServer, TestClient) {
    let mut config = Config::default();
    // No one may stall a tournament, even in a room that has no clocks.
    (config.host_key, config.turn_time, config.simulation_seed) = (Some(KEY), None, Some(1));
    let server = InProcessServer::with_storage(config, storage).await;
    let host = server.try_connect(Entry { host_key: Some(KEY), ..entry("Tess") }).await;
    (server, host.expect("the key is right"))
}

fn in_memory() -> Arc<dyn Storage> {
    storage::in_memory().expect("SQLite works in memory")
}

fn opening(rounds: u16) -> Order {
    Order::OpenTournament { target: Target::clamped(30), rounds: Rounds::clamped(rounds) }
}

async fn orders(host: &mut TestClient, order: Order) {
    let reply = host.request(Request::Order(order)).await;
    assert!(matches!(reply, Reply::Report(_)), "{reply:?}");
}

async fn entrant(server: &InProcessServer, name: &str) -> TestClient {
    let mut client = server.client(name).await;
    client.does(Request::SignUp(true)).await;
    client
}

/// A tournament that has just been started.
async fn started<const N: usize>(
    rounds: u16,
    names: [&str; N],
) -> (InProcessServer, TestClient, [TestClient; N]) {
    let (server, mut host) = server_with_host_key(in_memory()).await;
    orders(&mut host, opening(rounds)).await;
    let mut entrants = Vec::new();
    for name in names {
        entrants.push(entrant(&server, name).await);
    }
    orders(&mut host, Order::StartTournament).await;
    (server, host, entrants.try_into().expect("there is a client for each name"))
}

async fn standings(client: &mut TestClient) -> Tournament {
    let reply = client.request(Request::Tournament).await;
    let Reply::Tournament(Some(tournament)) = reply else { panic!("{reply:?}") };
    tournament
}

fn place<'a>(tournament: &'a Tournament, name: &str) -> &'a Place {
    tournament.places.iter().find(|it| it.player.name.as_str() == name).expect("they have entered")
}

/// Has everyone answer what they are asked, once a second, until the standings are as `wanted`.
async fn play_until(
    players: &mut [TestClient],
    wanted: impl Fn(&Tournament) -> bool,
) -> Tournament {
    for _ in 0..1000 {
        let tournament = standings(&mut players[0]).await;
        if wanted(&tournament) {
            return tournament;
        }
        for player in players.iter_mut() {
            player.moves_if_asked(Steady { hold_at: 15, plays_again: false }).await;
        }
        seconds_pass(1).await;
    }
    panic!("stalled at {:#?}", standings(&mut players[0]).await)
}

fn is_finished(tournament: &Tournament) -> bool {
    tournament.phase == TournamentPhase::Finished
}

/// Runs a server, and then drops its runtime. That ends every task wherever it is, as a kill does.
fn until_killed<T>(run: impl Future<Output = T>) -> T {
    let mut builder = tokio::runtime::Builder::new_current_thread();
    builder.enable_time().start_paused(true).build().expect("a runtime starts").block_on(run)
}

#[test]
fn thirty_one_play_five_rounds_through_a_no_show_a_leaver_and_a_kill() {
    let (storage, names) = (in_memory(), (1..=29).map(|number| format!("Player {number}")));
    let before = until_killed(async {
        let (server, mut host) = server_with_host_key(Arc::clone(&storage)).await;
        orders(&mut host, opening(5)).await;
        drop(entrant(&server, "No-show").await);
        let mut players = Vec::new();
        for name in names.clone().chain(["Leaver".to_owned()]) {
            players.push(entrant(&server, &name).await);
        }
        orders(&mut host, Order::StartTournament).await;
        let is_playing = |place: &Place| matches!(place.doing, Doing::Playing(_));
        play_until(&mut players, |it| it.round >= 2 && is_playing(place(it, "Leaver"))).await;
        let mut leaver = players.pop().unwrap();
        leaver.does(Request::SignUp(false)).await;
        leaver.does(Request::Leave(leaver.table().code)).await;
        let half_done = |it: &Tournament| {
            (1..16).contains(&it.places.iter().filter(|it| is_playing(it)).count())
        };
        play_until(&mut players, |it| it.round == 3 && half_done(it)).await
    });
    until_killed(async {
        let (server, mut host) = server_with_host_key(storage).await;
        assert_eq!(standings(&mut host).await, before);
        let mut players = Vec::new();
        for name in names {
            players.push(server.client(&name).await);
        }
        let end = play_until(&mut players, is_finished).await;
        assert_eq!((end.round, end.places.len()), (5, 31));
        let [no_show, leaver] = ["No-show", "Leaver"].map(|name| place(&end, name));
        assert_eq!((no_show.doing, no_show.games.to_string()), (Doing::Absent, "0-0-1".to_owned()));
        assert_eq!(leaver.doing, Doing::Withdrawn);
        for player in &mut players {
            let Place { points, games, .. } = place(&end, player.welcome.you.name.as_str());
            assert_eq!(u32::from(*points) + games.losses, 5, "a result in every round");
            let Reply::History(played) = player.request(Request::History { before: None }).await
            else {
                panic!()
            };
            let rivals: BTreeSet<_> =
                played.items.iter().map(|it| it.result.company[0].to_string()).collect();
            assert!(rivals.len() == played.items.len() && rivals.len() >= 3, "{played:?}");
            player.receives("[tournament]: It is over").await;
        }
    });
}

#[tokio::test(start_paused = true)]
async fn someone_who_stays_in_another_game_forfeits_after_a_minute() {
    let (_server, _host, [mut ann, mut ben]) = started(1, ["Ann", "Ben"]).await;
    ben.opens(twentyone(1)).await;
    ben.answers("20;5").await;
    ben.receives("[tournament]: Round 1 of 1: you play Ann.").await;
    assert_eq!(seconds_until(ann.receives("[tournament]: You win by forfeit.")).await, 60);
    ben.receives("[tournament]: It is over, and Ann wins! Your points: 0. Your place: 2 of 2.")
        .await;
}

#[tokio::test(start_paused = true)]
async fn after_a_pause_there_is_a_whole_minute_to_show_up_or_to_come_back() {
    for has_sat_down in [false, true] {
        let (_server, _host, [mut ann, mut ben]) = started(1, ["Ann", "Ben"]).await;
        if has_sat_down {
            ben.is_asked().await;
        }
        drop(ben);
        seconds_pass(30).await;
        server_is_paused(65).await;
        let waited = seconds_until(ann.receives("[tournament]: It is over")).await;
        assert!((60..=62).contains(&waited), "{waited} s, seated: {has_sat_down}");
    }
}

#[tokio::test(start_paused = true)]
async fn someone_at_another_table_is_fetched_once_their_hand_is_over() {
    let (_server, _host, [mut ann, mut ben]) = started(1, ["Ann", "Ben"]).await;
    ann.opens(craps(2)).await;
    ben.opens(twentyone(1)).await;
    ben.answers("20;5").await;
    seconds_pass(50).await;
    ben.answers("stand").await;
    ben.receives("Ben cashes out").await;
    for player in [&mut ann, &mut ben] {
        player.receives("-- Game 1 --").await;
    }
}

#[tokio::test(start_paused = true)]
async fn two_who_sit_and_never_answer_stall_nothing() {
    let (_server, mut host, _idlers) = started(1, ["Ann", "Ben"]).await;
    assert!(seconds_until(host.receives("[tournament]: It is over")).await <= 5 * 60);
}

#[tokio::test(start_paused = true)]
async fn a_latecomer_and_a_returner_are_paired_from_the_next_round() {
    let (server, _host, [ann, ben, cy, away]) = started(3, ["Ann", "Ben", "Cy", "Di"]).await;
    drop(away);
    let mut players = vec![ann, ben, cy];
    play_until(&mut players, |it| it.round == 2).await;
    players.extend([
        server.client("Di").await,
        entrant(&server, "Ed").await,
        entrant(&server, "Flo").await,
    ]);
    let end = play_until(&mut players, is_finished).await;
    let games = |name| place(&end, name).games.wins + place(&end, name).games.losses;
    assert_eq!((games("Di"), games("Ed")), (2, 1));
}

#[tokio::test(start_paused = true)]
async fn a_game_that_the_host_closes_is_played_again_and_anyone_can_watch() {
    let (_server, mut host, mut players) = started(1, ["Ann", "Ben"]).await;
    players[0].is_asked().await;
    let code = players[0].table().code;
    host.does(Request::Watch(code)).await;
    orders(&mut host, Order::CloseTable(code)).await;
    let end = play_until(&mut players, is_finished).await;
    assert!(end.places[0].margin > 0, "{end:?}");
}

#[tokio::test(start_paused = true)]
async fn each_step_out_of_order_is_refused() {
    let (server, mut host) = server_with_host_key(in_memory()).await;
    let mut ann = server.client("Ann").await;
    let start = || Request::Order(Order::StartTournament);
    assert_eq!(ann.request(Request::Tournament).await, Reply::Tournament(None));
    assert_eq!(ann.is_refused(Request::SignUp(true)).await, Refusal::NoTournament);
    assert_eq!(ann.is_refused(Request::Order(opening(3))).await, Refusal::NotHost);
    assert_eq!(host.is_refused(start()).await, Refusal::NoTournament);

    orders(&mut host, opening(3)).await;
    ann.receives("[tournament]: Pig to 30, 3 rounds: signing up.").await;
    assert_eq!(host.is_refused(Request::Order(opening(3))).await, Refusal::TournamentUnderWay);
    for entering in [true, true, false, false, true] {
        ann.does(Request::SignUp(entering)).await;
        assert_eq!(standings(&mut ann).await.places.len(), usize::from(entering));
    }
    assert_eq!(host.is_refused(start()).await, Refusal::TooFewEntrants);

    orders(&mut host, Order::EndTournament).await;
    assert_eq!(ann.is_refused(Request::SignUp(true)).await, Refusal::NoTournament);
    orders(&mut host, opening(2)).await;
    assert_eq!(standings(&mut ann).await.places, []);
}
