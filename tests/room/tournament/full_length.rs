//! Five rounds of each game for 31, with standings that are worked out here from the players' own
//! histories. Only who was paired with whom is taken from the tournament.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use parlor_protocol::{
    Doing, Order, Outcome, Place, PlayerId, Reply, Request, TableId, TournamentReport, Verdict,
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

#[derive(Default)]
struct Score {
    points: u16,
    met: Vec<PlayerId>,
    byes: u16,
    margin: i64,
    rounds: i64,
}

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
        let heaviest = if is_pig { 35 } else { 10_000 };
        for (&round, table) in
            self.pairings.iter().flat_map(|(n, all)| all.iter().map(move |it| (n, it)))
        {
            assert!(round <= ROUND_OF_THE_BAN || !table.contains(&banned));
            let is_taken_out = |player| (round, player) == (ROUND_OF_THE_BAN, banned);
            // The greater is the better. Someone who forfeited has none.
            let merit = |player: PlayerId| {
                let table = self.tables.get(&(round, player));
                let outcome = table.and_then(|&it| self.outcomes.get(&(it, player)));
                (player != no_show && !is_taken_out(player)).then(|| match outcome.copied() {
                    Some(Outcome::Match(it)) => {
                        (-i64::from(it.place), it.bank.cents() as i64 - 10_000)
                    }
                    Some(Outcome::Race { verdict, score, against, .. }) => {
                        (i64::from(verdict == Verdict::Win), i64::from(score) - i64::from(against))
                    }
                    _ => (0, heaviest),
                })
            };
            for &player in table {
                let score = scores.entry(player).or_default();
                let rivals = table.iter().copied().filter(|&other| other != player);
                score.rounds += 1;
                let Some((place, margin)) = merit(player) else {
                    score.met.extend(rivals);
                    score.margin -= heaviest;
                    continue;
                };
                if rivals.clone().all(is_taken_out) {
                    (score.points, score.byes) = (score.points + 1, score.byes + 1);
                    continue;
                }
                let earned: &[u16] = match (table.len(), is_pig) {
                    (_, true) => &[1, 0],
                    (2, _) => &[12, 0],
                    (3, _) => &[12, 6, 0],
                    _ => &[12, 8, 4, 0],
                };
                let places = table.iter().filter_map(|&it| Some(merit(it)?.0));
                let better = places.clone().filter(|&other| other > place).count();
                let equals = places.filter(|&other| other == place).count();
                score.points += earned[better..better + equals].iter().sum::<u16>() / equals as u16;
                score.margin += margin;
                score.met.extend(rivals);
            }
        }
        scores.values_mut().for_each(|score| score.margin -= (5 - score.rounds) * heaviest);
        scores
    }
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
    let total: f64 = scores.values().map(|it| f64::from(it.points)).sum();
    let average = (total / scores.len() as f64).round() as u16;
    let figures = |player| {
        let Score { points, met, byes, margin, .. } = &scores[&player];
        assert!(!is_pig || BTreeSet::from_iter(met).len() == met.len(), "a rematch");
        let opponents = met.iter().map(|it| scores[it].points).sum::<u16>() + byes * average;
        (*points, is_pig.then_some(opponents), *margin)
    };
    let merit = |it: &Place| (it.player.name != name("No-show"), figures(it.player.id));
    for place in &end.places {
        let own = figures(place.player.id);
        let better = end.places.iter().filter(|it| merit(it) > merit(place)).count() as u16;
        let given = (place.points, is_pig.then_some(place.opponents), i64::from(place.margin));
        assert_eq!((place.rank, given), (better + 1, own), "{}", place.player);
    }
    assert!(end.places.is_sorted_by_key(|it| Reverse(merit(it))));
}

#[test]
fn at_pig_through_a_no_show_a_rename_a_ban_and_a_kill() {
    thirty_one_play_five_rounds(at_pig(5));
}

#[test]
fn at_matches_through_a_no_show_a_rename_a_ban_and_a_kill() {
    thirty_one_play_five_rounds(at_matches(5));
}
