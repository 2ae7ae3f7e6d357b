//! Five rounds of each game for 31, with standings that are worked out here from the players' own
//! histories. Only who was paired with whom is taken from the tournament.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use parlor_protocol::{
    Doing, Order, Outcome, PlayerId, Reply, Request, TableId, TournamentReport, Verdict,
};
use parlor_tests::TestClient;

use super::setting_up::*;

/// What the test has seen for itself.
#[derive(Default)]
struct Seen {
    /// By round, counted from 1.
    pairings: BTreeMap<u16, Vec<Vec<PlayerId>>>,
    tables: BTreeMap<(u16, PlayerId), TableId>,
    outcomes: BTreeMap<(TableId, PlayerId), Outcome>,
}

/// Points, opponents and margin.
type Score = (u16, Vec<PlayerId>, i64);

const ROUND_OF_THE_BAN: u16 = 3;

impl Seen {
    async fn play_until(
        &mut self,
        players: &mut [TestClient],
        wanted: impl Fn(&TournamentReport) -> bool,
    ) -> TournamentReport {
        for _ in 0..2000 {
            let report = report(&mut players[0]).await;
            let ids = report.pairings.iter().map(|it| it.players.iter().map(|it| it.0).collect());
            self.pairings.entry(report.info.round).or_insert_with(|| ids.collect());
            for player in players.iter_mut() {
                player.catch_up().await;
                let place = (report.info.round, player.welcome.you.id);
                self.tables.extend(player.table.as_ref().map(|table| (place, table.id)));
            }
            if wanted(&report) {
                return report;
            }
            play_for_a_second(players).await;
        }
        panic!("it has stalled");
    }

    async fn read_history(&mut self, player: &mut TestClient) {
        let reply = player.request(Request::History { before: None }).await;
        let Reply::History(page) = reply else { panic!("{reply:?}") };
        let (id, results) = (player.welcome.you.id, page.items.into_iter().map(|it| it.result));
        self.outcomes.extend(results.map(|it| ((it.round.table, id), it.outcome)));
    }

    /// By the manual's rules, with its own table of points.
    fn scores(
        &self,
        is_pig: bool,
        no_show: PlayerId,
        banned: PlayerId,
    ) -> BTreeMap<PlayerId, Score> {
        let mut scores: BTreeMap<PlayerId, Score> = BTreeMap::new();
        for (&round, paired) in
            self.pairings.iter().flat_map(|(n, all)| all.iter().map(move |it| (n, it)))
        {
            let mut table = paired.clone();
            assert!(round <= ROUND_OF_THE_BAN || !table.contains(&banned));
            table.retain(|&player| (round, player) != (ROUND_OF_THE_BAN, banned));
            // The greater is the better. Someone who never came has none.
            let merit = |player: PlayerId| {
                let outcome =
                    self.tables.get(&(round, player)).map(|&it| self.outcomes[&(it, player)]);
                (player != no_show).then(|| match outcome {
                    Some(Outcome::Match(it)) => {
                        (-i64::from(it.place), it.bank.cents() as i64 - 10_000)
                    }
                    Some(Outcome::Race { verdict, score, against, .. }) => {
                        (i64::from(verdict == Verdict::Win), i64::from(score) - i64::from(against))
                    }
                    _ => (0, 0),
                })
            };
            for &player in &table {
                let (points, opponents, margin) = scores.entry(player).or_default();
                opponents.extend(table.iter().filter(|&&other| other != player));
                let earned: &[u16] = match (table.len(), is_pig) {
                    (1, _) => {
                        *points += u16::from(paired.len() == 1);
                        continue;
                    }
                    (_, true) => &[1, 0],
                    (2, _) => &[12, 0],
                    (3, _) => &[12, 6, 0],
                    _ => &[12, 8, 4, 0],
                };
                let place = |player| merit(player).map(|(place, _)| place);
                let better = table.iter().filter(|&&other| place(other) > place(player)).count();
                let equals = table.iter().filter(|&&other| place(other) == place(player)).count();
                *points += earned[better..better + equals].iter().sum::<u16>() / equals as u16;
                *margin += merit(player).map_or(if is_pig { 0 } else { -10_000 }, |it| it.1);
            }
        }
        scores
    }
}

/// Runs a server, and then drops its runtime. That ends every task wherever it is, as a kill does.
fn until_killed<T>(run: impl Future<Output = T>) -> T {
    let mut builder = tokio::runtime::Builder::new_current_thread();
    builder.enable_time().start_paused(true).build().expect("a runtime starts").block_on(run)
}

fn is_playing(report: &TournamentReport, name: &str) -> bool {
    matches!(place(report, name).doing, Doing::Playing(_))
}

fn thirty_one_play_five_rounds(opening: Order) {
    let is_pig = matches!(opening, Order::OpenTournament { .. });
    let (storage, names) = (in_memory(), (1..=30).map(|number| format!("Player {number}")));
    let mut seen = Seen::default();
    let (before, no_show, banned) = until_killed(async {
        let (server, mut host) = server_with_host_key(Arc::clone(&storage)).await;
        orders(&mut host, opening).await;
        let no_show = entrant(&server, "No-show").await.welcome.you.id;
        let mut players = Vec::new();
        for name in names.clone() {
            players.push(entrant(&server, &name).await);
        }
        orders(&mut host, Order::StartTournament).await;
        seen.play_until(&mut players, |it| it.info.round == 2).await;
        orders(&mut host, Order::Rename { name: name("Player 7"), to: name("Seven") }).await;
        let has_begun = |it: &TournamentReport| {
            it.info.round == ROUND_OF_THE_BAN && is_playing(it, "Player 30")
        };
        seen.play_until(&mut players, has_begun).await;
        let mut banned = players.pop().expect("there are thirty");
        seen.read_history(&mut banned).await;
        orders(&mut host, Order::Ban { name: name("Player 30"), banned: true }).await;
        let is_half_done = |it: &TournamentReport| {
            let has_table = |open| {
                it.pairings.iter().any(|it| it.players.len() > 1 && it.table.is_some() == open)
            };
            it.info.round == 4 && has_table(true) && has_table(false)
        };
        (seen.play_until(&mut players, is_half_done).await, no_show, banned.welcome.you)
    });
    let end = until_killed(async {
        let (server, mut host) = server_with_host_key(storage).await;
        assert_eq!(report(&mut host).await.places, before.places);
        let mut players = Vec::new();
        for name in names.take(29) {
            players.push(server.client(&name).await);
        }
        let end = seen.play_until(&mut players, is_finished).await;
        for player in &mut players {
            seen.read_history(player).await;
            player.receives("[tournament]: It is over").await;
        }
        end
    });

    assert_eq!((end.info.round, end.places.len()), (5, 30));
    assert_eq!(place(&end, "No-show").doing, Doing::Absent);
    assert!(end.entrants().all(|it| *it != banned && it.name != name("Player 7")));
    assert!(end.entrants().any(|it| it.name == name("Seven")));
    assert_standings(&end, &seen.scores(is_pig, no_show, banned.id), is_pig);
}

fn assert_standings(end: &TournamentReport, scores: &BTreeMap<PlayerId, Score>, is_pig: bool) {
    let figures = |player| {
        let (points, met, margin) = &scores[&player];
        assert!(!is_pig || BTreeSet::from_iter(met).len() == met.len(), "a rematch");
        (*points, is_pig.then(|| met.iter().map(|it| scores[it].0).sum::<u16>()), *margin)
    };
    for place in &end.places {
        let own = figures(place.player.id);
        let better = end.places.iter().filter(|it| figures(it.player.id) > own).count() as u16;
        let given = (place.points, is_pig.then_some(place.opponents), i64::from(place.margin));
        assert_eq!((place.rank, given), (better + 1, own), "{}", place.player);
    }
    assert!(end.places.is_sorted_by_key(|it| Reverse(figures(it.player.id))));
}

#[test]
fn at_pig_through_a_no_show_a_rename_a_ban_and_a_kill() {
    thirty_one_play_five_rounds(at_pig(5));
}

#[test]
fn at_matches_through_a_no_show_a_rename_a_ban_and_a_kill() {
    thirty_one_play_five_rounds(at_matches(5));
}
