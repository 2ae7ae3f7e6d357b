//! Each player's results, in the order that they came.

use parlor_protocol::{
    Outcome, Page, Played, Player, PlayerId, Record, RoundResult, TableId, UnixTime,
};
use rusqlite::{Connection, OptionalExtension, params};

use super::{rounds, standings};
use crate::limits::{EVENTS_IN_A_REVIEW, RESULTS_ON_A_PAGE, ROUNDS_IN_A_REVIEW};
use crate::storage::error::{Cause, StorageError};
use crate::storage::store::Store;

impl Store {
    pub(crate) async fn history(
        &self,
        player: PlayerId,
        before: Option<u32>,
    ) -> Result<Page<Played>, StorageError> {
        self.call(move |sql| {
            let results = newest(sql, player, before, RESULTS_ON_A_PAGE + 1)?;
            Ok(Page::of(RESULTS_ON_A_PAGE, results.into_iter()))
        })
        .await
    }

    /// How a player's game at `table` ended, if it is among their latest.
    pub(crate) async fn outcome_at(
        &self,
        table: TableId,
        player: PlayerId,
    ) -> Result<Option<Outcome>, StorageError> {
        self.call(move |sql| {
            let mut results = newest(sql, player, None, ROUNDS_IN_A_REVIEW)?.into_iter();
            Ok(results.find(|it| it.result.round.table == table).map(|it| it.result.outcome))
        })
        .await
    }

    /// The player's latest race, or else the rounds that they bet on at their latest table, oldest
    /// first. The player has a result in each, though others may still be playing the last.
    pub(crate) async fn latest_sitting(
        &self,
        player: PlayerId,
    ) -> Result<Vec<Record>, StorageError> {
        self.call(move |sql| {
            let mut sitting: Vec<Record> = Vec::new();
            let mut room = EVENTS_IN_A_REVIEW;
            for Played { result, .. } in newest(sql, player, None, ROUNDS_IN_A_REVIEW)? {
                let is_race = matches!(result.outcome, Outcome::Race { .. });
                if sitting.first().is_some_and(|it| is_race || it.start.id != result.round.table) {
                    break;
                }
                let record = rounds::read(sql, result.round, 0, room)?;
                let Some(whole) = record.filter(|record| record.events.len() < room) else { break };
                room -= whole.events.len();
                sitting.push(whole);
            }
            sitting.reverse();
            Ok(sitting)
        })
        .await
    }
}

pub(super) fn write(sql: &Connection, player: &Player, result: &RoundResult) -> Result<(), Cause> {
    let (player, contest) = (player.id, result.contest(&player.name));
    let latest = "SELECT number, at FROM results WHERE player_id = ?1 ORDER BY number DESC LIMIT 1";
    let latest = sql.prepare_cached(latest)?.query_one([player.0], |row| row.try_into());
    let (number, at): (u32, UnixTime) = latest.optional()?.unwrap_or_default();
    let mut tally = standings::tally_before(sql, player, contest, UnixTime::MAX)?;
    tally.count(result.outcome.verdict());
    let insert = "INSERT INTO results VALUES (?1, ?2, max(?3, unixepoch()), ?4, ?5, ?6, ?7, ?8)";
    sql.prepare_cached(insert)?.execute(params![
        player.0,
        number + 1,
        at,
        serde_json::to_string(result)?,
        (!result.rehearsal).then_some(contest),
        tally.wins,
        tally.ties,
        tally.losses
    ])?;
    Ok(())
}

pub(super) fn newest(
    sql: &Connection,
    player: PlayerId,
    before: Option<u32>,
    count: usize,
) -> Result<Vec<Played>, Cause> {
    let mut query = sql.prepare_cached(
        "SELECT number, at, result FROM results
         WHERE player_id = ?1 AND number < ?2 ORDER BY number DESC",
    )?;
    let rows = query.query_and_then([player.0, before.unwrap_or(u32::MAX)], |row| {
        let result = serde_json::from_str(&row.get::<_, String>(2)?)?;
        Ok(Played { number: row.get(0)?, at: row.get(1)?, result })
    })?;
    rows.take(count).collect()
}
