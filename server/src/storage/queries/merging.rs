//! Making one player of two.

use std::collections::BTreeMap;

use parlor_protocol::{Player, PlayerId, RoundResult, Tally, UnixTime};
use rusqlite::{Connection, params};

use super::player_rows::{NO_NAME, NO_PIN_OR_CODE};
use super::{class_list, names, results};
use crate::storage::error::{Cause, StorageError};
use crate::storage::records::account::Hash;
use crate::storage::store::Store;

impl Store {
    /// Gives `kept` all that `absorbed` had, and the name that it comes with here.
    ///
    /// If both are on the ladder, the later bot stays.
    /// One device keeps the name: that with the token `in_use`, or else the latest to have come.
    pub(crate) async fn merge(
        &self,
        absorbed: PlayerId,
        kept: Player,
        in_use: Option<Hash>,
    ) -> Result<(), StorageError> {
        let statements = [
            "UPDATE tokens SET is_void = 1
             WHERE player_id IN (SELECT id FROM players WHERE id IN (?1, ?2) AND released)",
            "UPDATE tokens SET player_id = ?2 WHERE player_id = ?1",
            "UPDATE names SET player_id = ?2 WHERE player_id = ?1",
            "DELETE FROM ladder WHERE number =
             (SELECT min(number) FROM ladder WHERE player_id IN (?1, ?2) HAVING count(*) = 2)",
            "UPDATE ladder SET player_id = ?2 WHERE player_id = ?1",
            "UPDATE attempts SET player_id = ?2 WHERE player_id = ?1",
            "UPDATE OR IGNORE class_list SET player_id = ?2 WHERE player_id = ?1",
            "UPDATE players AS kept SET
                pin_hash = coalesce(kept.pin_hash, other.pin_hash),
                code_salt = coalesce(kept.code_salt, other.code_salt),
                banned = kept.banned OR other.banned,
                muted = kept.muted OR other.muted,
                released = kept.released AND other.released,
                stored = kept.stored + other.stored
             FROM players AS other WHERE other.id = ?1 AND kept.id = ?2",
            "UPDATE players SET merged_into = ?2 WHERE id = ?1 OR merged_into = ?1",
        ];
        let blank = format!(
            "UPDATE players SET {NO_NAME}, {NO_PIN_OR_CODE}, banned = 0, muted = 0, parting = NULL
             WHERE id = ?1"
        );
        let keep_one_token = "UPDATE tokens SET is_void = 1 WHERE player_id = ?1 AND id IS NOT
            (SELECT id FROM tokens WHERE player_id = ?1 AND NOT is_void
             ORDER BY hash IS ?2 DESC, id DESC LIMIT 1)";
        self.call(move |sql| {
            for statement in statements {
                sql.execute(statement, [absorbed.0, kept.id.0])?;
            }
            sql.execute(&blank, [absorbed.0])?;
            sql.execute(keep_one_token, params![kept.id.0, in_use])?;
            class_list::unlink(sql, absorbed)?;
            names::rename(sql, &kept, in_use.is_none())?;
            merge_results(sql, absorbed, kept.id)
        })
        .await
    }
}

/// Numbers both players' results afresh in order of time, and works out their running tallies again.
fn merge_results(sql: &Connection, absorbed: PlayerId, kept: PlayerId) -> Result<(), Cause> {
    let query = "SELECT at, result, contest, choices FROM results WHERE player_id IN (?1, ?2)
        ORDER BY at, player_id, number";
    let mut query = sql.prepare(query)?;
    let rows = query.query_map([absorbed.0, kept.0], |row| row.try_into())?;
    let rows: Vec<(UnixTime, String, Option<String>, Vec<u8>)> = rows.collect::<Result<_, _>>()?;
    sql.execute("DELETE FROM results WHERE player_id IN (?1, ?2)", [absorbed.0, kept.0])?;
    let mut insert = sql.prepare(results::INSERT)?;
    let mut tallies: BTreeMap<Option<String>, Tally> = BTreeMap::new();
    for (number, (at, result, contest, choices)) in (1..).zip(rows) {
        let tally = tallies.entry(contest.clone()).or_default();
        tally.count(serde_json::from_str::<RoundResult>(&result)?.outcome.verdict());
        insert.execute(params![
            kept.0,
            number,
            at,
            result,
            contest,
            tally.wins,
            tally.ties,
            tally.losses,
            choices
        ])?;
    }
    Ok(())
}
