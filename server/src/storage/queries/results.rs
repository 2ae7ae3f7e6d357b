//! Each player's results, in the order that they came.

use parlor_protocol::{
    Outcome, Page, Played, Player, PlayerId, Record, RoundResult, TableId, UnixTime,
};
use rusqlite::{Connection, OptionalExtension, Row, params};

use super::{rounds, standings};
use crate::limits::{EVENTS_IN_A_REVIEW, RESULTS_ON_A_PAGE, RESULTS_SEARCHED, ROUNDS_IN_A_REVIEW};
use crate::storage::error::{Cause, StorageError};
use crate::storage::store::Store;

/// A player's results before a number. Each row is read and parsed only when it is asked for.
const NEWEST_FIRST: &str = "SELECT number, at, result FROM results
         WHERE player_id = ?1 AND number < ?2 ORDER BY number DESC";

impl Store {
    pub(crate) async fn history(
        &self,
        player: PlayerId,
        before: Option<u32>,
    ) -> Result<Page<Played>, StorageError> {
        self.call(move |sql| {
            let mut query = sql.prepare_cached(NEWEST_FIRST)?;
            let results = query.query_and_then([player.0, before.unwrap_or(u32::MAX)], parse)?;
            let results = results.take(RESULTS_ON_A_PAGE + 1).collect::<Result<Vec<_>, _>>()?;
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
            let mut query = sql.prepare_cached(NEWEST_FIRST)?;
            for played in query.query_and_then([player.0, u32::MAX], parse)?.take(RESULTS_SEARCHED)
            {
                let result = played?.result;
                if result.round.table == table {
                    return Ok(Some(result.outcome));
                }
            }
            Ok(None)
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
            let mut events_left = EVENTS_IN_A_REVIEW;
            let mut query = sql.prepare_cached(NEWEST_FIRST)?;
            for played in
                query.query_and_then([player.0, u32::MAX], parse)?.take(ROUNDS_IN_A_REVIEW)
            {
                let result = played?.result;
                let is_race = matches!(result.outcome, Outcome::Race { .. });
                if sitting.first().is_some_and(|it| is_race || it.start.id != result.round.table) {
                    break;
                }
                let record = rounds::read(sql, result.round, 0, events_left)?;
                let Some(whole) = record.filter(|record| record.events.len() < events_left) else {
                    break;
                };
                events_left -= whole.events.len();
                sitting.push(whole);
            }
            sitting.reverse();
            Ok(sitting)
        })
        .await
    }
}

pub(super) fn write(
    sql: &Connection,
    player: &Player,
    result: &RoundResult,
    at: UnixTime,
) -> Result<(), Cause> {
    let (player, contest) = (player.id, result.contest(&player.name));
    let latest = "SELECT number, at FROM results WHERE player_id = ?1 ORDER BY number DESC LIMIT 1";
    let latest = sql.prepare_cached(latest)?.query_one([player.0], |row| row.try_into());
    let (number, latest_at): (u32, UnixTime) = latest.optional()?.unwrap_or_default();
    let mut tally = standings::tally_before(sql, player, contest, UnixTime::MAX)?;
    tally.count(result.outcome.verdict());
    let insert = "INSERT INTO results VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8)";
    sql.prepare_cached(insert)?.execute(params![
        player.0,
        number + 1,
        at.max(latest_at),
        serde_json::to_string(result)?,
        (!result.rehearsal).then_some(contest),
        tally.wins,
        tally.ties,
        tally.losses
    ])?;
    Ok(())
}

fn parse(row: &Row) -> Result<Played, Cause> {
    let result = serde_json::from_str(&row.get::<_, String>(2)?)?;
    Ok(Played { number: row.get(0)?, at: row.get(1)?, result })
}

#[cfg(test)]
mod tests;
