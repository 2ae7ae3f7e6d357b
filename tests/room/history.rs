//! What is kept of finished games, and who may see it.

use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, UNIX_EPOCH};

use parlor_protocol::{
    Event, Page, Played, Record, Refusal, Reply, Request, RoundId, Settings, Standing, TableId,
};
use parlor_server::storage::{self, Call, Storage};
use parlor_tests::games::{craps, pig};
use parlor_tests::{InProcessServer, TestClient};

use crate::seconds_pass;

pub(crate) async fn history(client: &mut TestClient, before: Option<u32>) -> Page<Played> {
    let Reply::History(page) = client.request(Request::History { before }).await else { panic!() };
    page
}

pub(crate) async fn standings(client: &mut TestClient, skip: u32) -> Page<Standing> {
    let reply = client.request(Request::Standings { since: None, skip }).await;
    let Reply::Standings(page) = reply else { panic!("{reply:?}") };
    page
}

pub(crate) async fn record(client: &mut TestClient, id: RoundId) -> Record {
    let mut so_far = Vec::new();
    loop {
        let reply = client.request(Request::Round { id, skip: so_far.len() as u32 }).await;
        let Reply::Round { start, events } = reply else { panic!("{reply:?}") };
        so_far.extend(events.items);
        if !events.more {
            return Record { start: *start, events: so_far };
        }
    }
}

pub(crate) async fn forfeit(server: &InProcessServer, winner: &str, loser: &str) {
    let [_, mut loser] = server.table(pig(100), [winner, loser]).await;
    loser.does(Request::Leave(loser.table().code)).await;
}

#[tokio::test(start_paused = true)]
async fn history_comes_in_pages_newest_first_and_survives_a_restart() {
    let server = InProcessServer::start().await;
    let [mut ann] = server.table(craps(1), ["Ann"]).await;
    for _ in 0..25 {
        ann.answers("1;y").await;
    }
    let server = server.restart().await;
    let mut ann = server.client("Ann").await;
    let (first, second) = (history(&mut ann, None).await, history(&mut ann, Some(6)).await);
    assert_eq!((first.more, second.more), (true, false));
    let games = [first.items, second.items].concat();
    assert!(games.iter().map(|game| game.number).eq((1..=25).rev()));
    for game in games {
        assert_eq!(parlor_rules::verify(&record(&mut ann, game.result.round).await), Ok(()));
    }
}

#[tokio::test(start_paused = true)]
async fn a_long_game_is_fetched_whole() {
    let server = InProcessServer::rehearsing(&"2,".repeat(600)).await;
    let [mut ann, mut ben] = server.table(pig(600), ["Ann", "Ben"]).await;
    ben.answers("ready").await;
    ann.answers("ready").await;
    for _ in 0..299 {
        ann.answers("h").await;
        ben.answers("h").await;
    }
    let game = history(&mut ann, None).await.items.remove(0).result;
    assert_eq!(
        parlor_view::describe_result(&game, game.game),
        "Pig to 600, with Ben: won 600 to 598 (rehearsal)"
    );
    let record = record(&mut ann, game.round).await;
    assert_eq!((record.events.len(), parlor_rules::verify(&record)), (1202, Ok(())));
    assert_eq!(standings(&mut ann, 0).await.items, [], "a rehearsal counts nowhere");
}

#[tokio::test(start_paused = true)]
async fn a_round_under_way_shows_no_seed_and_a_private_one_is_for_its_players() {
    let server = InProcessServer::start().await;
    let (mut ann, mut ben) = (server.client("Ann").await, server.client("Ben").await);
    ann.opens(Settings { game: craps(1), private: true }).await;
    let id = RoundId { table: ann.table().id, number: 1 };
    assert!(matches!(record(&mut ann, id).await.events[..], [Event::RoundBegan { .. }]));
    ann.answers("1").await;
    assert!(record(&mut ann, id).await.seed().is_some());
    for id in [id, RoundId { table: TableId(u32::MAX), number: u32::MAX }] {
        assert_eq!(
            ben.is_refused(Request::Round { id, skip: u32::MAX }).await,
            Refusal::NoSuchRound
        );
    }
}

#[tokio::test(start_paused = true)]
async fn the_rank_is_by_pig_between_people_and_money_buys_none() {
    let server = InProcessServer::start().await;
    for (winner, loser) in
        [("Cy", "Ann"), ("Cy", "Ben"), ("Ann", "Di"), ("Ben", "Di"), ("Ed", "Di")]
    {
        forfeit(&server, winner, loser).await;
    }
    let [mut rich] = server.table(craps(1), ["Al"]).await;
    rich.answers("1000000;y;1000000").await;
    let line = |it: &Standing| format!("{:?} {} {}", it.rank, it.player, it.tally("Pig"));
    let lines: Vec<String> = standings(&mut rich, 0).await.items.iter().map(line).collect();
    let expected = [
        "Some(1) Cy 2-0-0",
        "Some(2) Ed 1-0-0",
        "Some(3) Ann 1-0-1",
        "Some(3) Ben 1-0-1",
        "Some(5) Di 0-0-3",
        "None Al 0-0-0",
    ];
    assert_eq!(lines, expected);
}

#[tokio::test(start_paused = true)]
async fn the_standings_come_in_pages() {
    let server = InProcessServer::start().await;
    for pair in 0..30 {
        forfeit(&server, &format!("Winner {pair}"), &format!("Loser {pair}")).await;
    }
    let mut ann = server.client("Ann").await;
    let (first, second) = (standings(&mut ann, 0).await, standings(&mut ann, 50).await);
    assert_eq!(
        (first.items.len(), first.more, second.items.len(), second.more),
        (50, true, 10, false)
    );
    assert_eq!(second.items[9].rank, Some(31));
}

#[tokio::test(start_paused = true)]
async fn a_wall_clock_that_jumps_loses_no_result() {
    const TODAY: u64 = 1_800_000_000;
    thread_local!(static DATE: Cell<u64> = const { Cell::new(TODAY) });
    let wall_clock = || UNIX_EPOCH + Duration::from_secs(DATE.get());
    let server = InProcessServer::with_config(|config| config.wall_clock = wall_clock).await;
    for (date, loser) in [(0, "Ben"), (2 * TODAY, "Cy"), (TODAY, "Di")] {
        DATE.set(date);
        forfeit(&server, "Ann", loser).await;
    }
    let mut ann = server.client("Ann").await;
    assert_eq!(history(&mut ann, None).await.items.len(), 3);
    let today = Request::Standings { since: Some(TODAY.cast_signed()), skip: 0 };
    let Reply::Standings(page) = ann.request(today).await else { panic!() };
    assert_eq!((page.items.len(), page.items[0].tallies[0].1.wins), (4, 3));
    let di = history(&mut server.client("Di").await, None).await;
    assert_eq!(di.items[0].at, TODAY.cast_signed(), "a clock that is put right is believed");
}

/// Storage that counts its calls, each of which reads a bounded number of players.
struct Counting(Arc<dyn Storage>, AtomicUsize);

impl Storage for Counting {
    fn submit(&self, call: Call) {
        self.1.fetch_add(1, Relaxed);
        self.0.submit(call);
    }
}

#[tokio::test(start_paused = true)]
async fn paging_through_the_standings_ranks_the_players_once() {
    let storage = Arc::new(Counting(storage::in_memory().unwrap(), AtomicUsize::new(0)));
    let server = InProcessServer::with_storage(storage.clone(), |_| {}).await;
    for pair in 0..100 {
        forfeit(&server, &format!("Winner {pair}"), &format!("Loser {pair}")).await;
        seconds_pass(20).await;
    }
    let mut ann = server.client("Ann").await;
    let mut lines = standings(&mut ann, 0).await.items;
    // It would come last among the winners, and push every loser down a line.
    forfeit(&server, "Zed", "Zoe").await;
    seconds_pass(1).await;
    let calls = storage.1.load(Relaxed);
    for skip in [50, 100, 150] {
        lines.extend(standings(&mut ann, skip).await.items);
    }
    assert_eq!(storage.1.load(Relaxed) - calls, 3);
    let ranks: Vec<_> = lines.iter().map(|line| line.rank).collect();
    assert_eq!(ranks, [[Some(1); 100], [Some(101); 100]].concat());

    seconds_pass(30).await;
    assert_eq!(standings(&mut ann, 200).await.items.len(), 2);
}
