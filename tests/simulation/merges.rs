//! The host takes two players for one. No result may be lost by it, and no one else may notice.

use std::collections::BTreeMap;

use parlor_protocol::{Name, Order, PlayerId};
use rusqlite::Connection;

use crate::context::Context;
use crate::oracle::Oracle;
use crate::rows::rows;
use crate::trace::{CoveragePoint, Trace};

/// It is often refused, since both are playing.
pub(crate) fn any_order(sql: &Connection, context: &mut Context) -> Order {
    let query = "SELECT name FROM players WHERE merged_into IS NULL AND name != 'Teacher'";
    let mut names: Vec<String> = rows(sql, query, []).into_iter().map(|(name,)| name).collect();
    names.push("No one".to_owned());
    let mut any = || context.pick(&names).parse::<Name>().expect("it is a good name");
    Order::Merge { name: any(), into: any() }
}

/// The player that this one has become, or else the same.
pub(crate) fn now_known_as(sql: &Connection, player: PlayerId) -> PlayerId {
    let query = "SELECT coalesce(merged_into, id) FROM players WHERE id = ?1";
    PlayerId(sql.query_one(query, [player.0], |row| row.get(0)).expect("the player is stored"))
}

/// Only then may a device lose its name.
pub(crate) fn has_been_in_one(sql: &Connection, name: &Name) -> bool {
    let query = "SELECT count(*) > 0 FROM names JOIN players ON merged_into = player_id
        WHERE names.name = ?1";
    sql.query_one(query, [name.as_str()], |row| row.get(0)).expect("the names can be read")
}

/// Everyone has each result that a table gave to any of their ids, once and numbered in order.
pub(crate) fn check_results(sql: &Connection, oracle: &Oracle, trace: &mut Trace) {
    let mut expected = BTreeMap::new();
    for player in oracle.players_with_a_result() {
        let now = now_known_as(sql, player);
        *expected.entry(now.0).or_insert(0) += 1;
        if now != player {
            trace.count(CoveragePoint::MergedResult);
        }
    }
    let query = "SELECT player_id, count(*) FROM results GROUP BY player_id
        HAVING count(*) = max(number)";
    assert_eq!(
        BTreeMap::<u32, u32>::from_iter(rows(sql, query, [])),
        expected,
        "results by player"
    );
}
