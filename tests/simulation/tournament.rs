//! Tournaments of each kind: what the teacher orders, and what must hold of the stored results.

use std::collections::{BTreeMap, BTreeSet};

use parlor_protocol::{
    MatchRounds, Minutes, Order, Outcome, PlayerId, Rounds, TableId, Target, TournamentGame,
    Verdict,
};
use rusqlite::Connection;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::context::Context;
use crate::oracle::Oracle;
use crate::rows::rows;
use crate::trace::{CoveragePoint, Trace};

#[derive(Deserialize)]
struct Game {
    sides: Vec<Side>,
    table: Option<TableId>,
}

#[derive(Deserialize)]
struct Side {
    player: PlayerId,
    finish: Value,
}

/// One that is out of turn is refused, so the teacher need not follow how the tournament stands.
pub(crate) fn any_order(context: &mut Context) -> Order {
    let (target, rounds) = (Target::clamped(context.pick(&[10, 25])), Rounds::clamped(2));
    let name = format!("Player {}", context.pick(&[0, 1])).parse().expect("it is a good name");
    match context.pick(&[0, 1, 2, 3, 4, 5, 6, 7, 8, 9]) {
        0 => Order::OpenTournament { target, rounds },
        1 => Order::OpenMatchTournament { length: MatchRounds::clamped(2), rounds },
        2 => Order::OpenTimedTournament { target, minutes: Minutes::MIN },
        3 => Order::OpenTimedTournament { target: Target::MAX, minutes: Minutes::MIN },
        4 => Order::RemoveEntrant { name, removed: context.one_in(2) },
        _ => Order::StartTournament,
    }
}

/// An order to open one may be stored though it seemed to fail, so one may be left signing up.
pub(crate) fn are_all_over(sql: &Connection) -> bool {
    read::<Value>(sql, "SELECT setup FROM tournaments").iter().all(|it| it["phase"] != "playing")
}

/// Every game that was played counts once, just as its table stored it, and no other does.
pub(crate) fn check_results(sql: &Connection, oracle: &Oracle, trace: &mut Trace) {
    let mut uncounted: BTreeMap<(TableId, PlayerId), Outcome> = oracle.tournament_outcomes();
    let (mut tables, mut forfeited_earlier) = (BTreeSet::new(), Vec::new());
    for Game { sides, table } in read(sql, "SELECT game FROM pairings") {
        assert!(sides.iter().all(|it| !it.finish.is_null()), "a game has no result");
        // A game whose table was closed is played again by the others, and a forfeit there stands.
        let is_from_earlier = |it: &&Side| {
            it.finish.get("forfeited").is_some()
                && table.is_none_or(|table| !uncounted.contains_key(&(table, it.player)))
        };
        forfeited_earlier.extend(sides.iter().filter(is_from_earlier).map(|it| it.player));
        let Some(table) = table else { continue };
        assert!(tables.insert(table), "{table:?} counts twice");
        // The host may take someone out just as their game ends.
        let was_cut_short = sides.iter().any(|it| it.finish == json!({"forfeited": "kicked"}));
        for Side { player, finish } in sides {
            let outcome = uncounted.remove(&(table, player));
            let place = match outcome {
                _ if was_cut_short => continue,
                Some(Outcome::Race { verdict: Verdict::Loss, forfeit: false, .. }) => Some(2),
                Some(Outcome::Race { verdict: Verdict::Win | Verdict::Tie, .. }) => Some(1),
                Some(Outcome::Match(it)) if !it.forfeit => Some(u64::from(it.place)),
                _ => None,
            };
            assert_eq!(finish["placed"]["place"].as_u64(), place, "{player:?} at {table:?}");
        }
    }
    for player in forfeited_earlier {
        let is_theirs = |&(_, id): &(_, PlayerId), outcome: &mut Outcome| {
            id == player && matches!(outcome, Outcome::Match(placing) if placing.forfeit)
        };
        uncounted.extract_if(.., is_theirs).next();
    }
    assert_eq!(uncounted, BTreeMap::new(), "these results are lost");

    let played =
        "SELECT setup -> 'game' FROM tournaments WHERE id IN (SELECT tournament_id FROM pairings)";
    for game in read::<TournamentGame>(sql, played) {
        let is_timed = game.is_timed();
        trace.count(if is_timed {
            CoveragePoint::TimedTournament
        } else {
            CoveragePoint::SwissTournament
        });
    }
}

fn read<T: for<'a> Deserialize<'a>>(sql: &Connection, query: &str) -> Vec<T> {
    let parse = |(json,): (String,)| serde_json::from_str(&json).expect("it is JSON");
    rows(sql, query, []).into_iter().map(parse).collect()
}
