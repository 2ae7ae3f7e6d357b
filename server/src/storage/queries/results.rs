//! Each player's results, in the order that they came.

use std::collections::VecDeque;

use parlor_protocol::{
    Outcome, Page, Played, Player, PlayerId, Record, RoundId, RoundResult, Table, TableId, UnixTime,
};
use parlor_rules::Feats;
use parlor_rules::odds::{Choices, ROUNDS_IN_A_REVIEW};
use rusqlite::{Connection, OptionalExtension, Row, params};

use super::{names, rounds, standings, steps};
use crate::limits::{
    EVENTS_IN_A_REVIEW, EVENTS_IN_A_SLICE, RESULTS_IN_A_SLICE, RESULTS_ON_A_PAGE, RESULTS_SEARCHED,
};
use crate::storage::error::{Cause, StorageError};
use crate::storage::store::Store;

/// A player's results before a number. Each row is read and parsed only when it is asked for.
const NEWEST_FIRST: &str = "SELECT number, at, result, choices FROM results
         WHERE player_id = ?1 AND number < ?2 ORDER BY number DESC";

pub(super) const INSERT: &str = "INSERT INTO results VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9)";

impl Store {
    pub(crate) async fn history(
        &self,
        player: PlayerId,
        before: Option<u32>,
    ) -> Result<Page<Played>, StorageError> {
        self.call(move |sql| {
            let mut query = sql.prepare_cached(NEWEST_FIRST)?;
            let results = query.query_and_then([player.0, before.unwrap_or(u32::MAX)], parse)?;
            let mut results = results.take(RESULTS_ON_A_PAGE + 1).collect::<Result<Vec<_>, _>>()?;
            for played in &mut results {
                update_company(sql, &mut played.result)?;
            }
            Ok(Page::of(RESULTS_ON_A_PAGE, results.into_iter()))
        })
        .await
    }

    /// What a player's latest result has achieved. Nothing, if they have none.
    pub(crate) async fn feats(&self, player: PlayerId) -> Result<Option<Feats>, StorageError> {
        let (mut feats, mut before) = (None, Some(u32::MAX));
        while let Some(number) = before {
            (feats, before) =
                self.call(move |sql| look_back(sql, player, number, feats.clone())).await?;
        }
        Ok(feats)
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

    /// The player's latest race or match, or else the rounds that they bet on at their latest table, oldest
    /// first. The player has a result in each, though others may still be playing the last.
    pub(crate) async fn latest_sitting(
        &self,
        player: PlayerId,
    ) -> Result<Vec<Record>, StorageError> {
        let mut unread = VecDeque::from(self.call(move |sql| sitting_of(sql, player)).await?);
        let (mut sitting, mut events_left) = (Vec::new(), EVENTS_IN_A_REVIEW);
        while !unread.is_empty() {
            let wanted = unread.clone();
            for record in self.call(move |sql| read_slice(sql, &wanted, events_left)).await? {
                let Some(whole) = record.filter(|record| record.events.len() < events_left) else {
                    unread.clear();
                    break;
                };
                unread.pop_front();
                events_left -= whole.events.len();
                sitting.push(whole);
            }
        }
        sitting.reverse();
        Ok(sitting)
    }
}

/// Gives the company the names that they have now.
///
/// The round says who had each name then, except for someone who came or was renamed in the middle of it.
fn update_company(sql: &Connection, result: &mut RoundResult) -> Result<(), Cause> {
    let start = rounds::read_start(sql, result.round)?.map(|(start, _)| start);
    for name in &mut result.company {
        let now = match start.iter().flat_map(Table::players).find(|it| it.name == *name) {
            Some(player) => names::current(sql, player.id)?,
            None => names::now_or_formerly(sql, name)?.map(|account| account.player),
        };
        *name = now.map_or(name.clone(), |player| player.name);
    }
    Ok(())
}

/// Compares one slice of results, and gives the number to go on from, if there is any need to.
fn look_back(
    sql: &Connection,
    player: PlayerId,
    before: u32,
    mut feats: Option<Feats>,
) -> Result<(Option<Feats>, Option<u32>), Cause> {
    let read = |row: &Row| Ok::<_, Cause>((parse(row)?, Choices(row.get(3)?)));
    let mut query = sql.prepare_cached(NEWEST_FIRST)?;
    for (count, row) in (1..).zip(query.query_and_then([player.0, before], read)?) {
        let (Played { number, result, .. }, choices) = row?;
        match &mut feats {
            Some(feats) => feats.compare(&result, &choices),
            None => feats = Some(Feats::new(result, &choices)),
        }
        if feats.as_ref().is_some_and(Feats::is_decided) {
            break;
        } else if count == RESULTS_IN_A_SLICE {
            return Ok((feats, Some(number)));
        }
    }
    Ok((feats, None))
}

/// The rounds of a player's latest sitting, the newest first.
fn sitting_of(sql: &Connection, player: PlayerId) -> Result<Vec<RoundId>, Cause> {
    let mut rounds: Vec<RoundId> = Vec::new();
    let mut query = sql.prepare_cached(NEWEST_FIRST)?;
    for played in query.query_and_then([player.0, u32::MAX], parse)?.take(ROUNDS_IN_A_REVIEW) {
        let result = played?.result;
        let is_a_game = result.game.has_winners();
        if rounds.first().is_some_and(|it| is_a_game || it.table != result.round.table) {
            break;
        }
        rounds.push(result.round);
    }
    Ok(rounds)
}

/// The first few of `rounds`, with at most `longest` events in each.
fn read_slice(
    sql: &Connection,
    rounds: &VecDeque<RoundId>,
    longest: usize,
) -> Result<Vec<Option<Record>>, Cause> {
    let (mut records, mut events) = (Vec::new(), 0);
    for &round in rounds {
        let record = rounds::read(sql, round, 0, longest)?;
        events += record.as_ref().map_or(0, |record| record.events.len());
        records.push(record);
        if events >= EVENTS_IN_A_SLICE {
            break;
        }
    }
    Ok(records)
}

pub(super) fn write(
    sql: &Connection,
    player: &Player,
    result: &RoundResult,
    choices: &Choices,
    at: UnixTime,
) -> Result<usize, Cause> {
    let contest = result.contest(&player.name);
    // A bet that was left on a table can be settled after its player has been merged.
    let player = names::current(sql, player.id)?.map_or(player.id, |now| now.id);
    let latest = "SELECT number, at FROM results WHERE player_id = ?1 ORDER BY number DESC LIMIT 1";
    let latest = sql.prepare_cached(latest)?.query_one([player.0], |row| row.try_into());
    let (number, latest_at): (u32, UnixTime) = latest.optional()?.unwrap_or_default();
    let mut tally = standings::tally_before(sql, player, contest, UnixTime::MAX)?;
    tally.count(result.outcome.verdict());
    let json = serde_json::to_string(result)?;
    sql.prepare_cached(INSERT)?.execute(params![
        player.0,
        number + 1,
        at.max(latest_at),
        json,
        result.counts().then_some(contest),
        tally.wins,
        tally.ties,
        tally.losses,
        choices.0
    ])?;
    Ok(steps::ROW_BYTES + json.len() + choices.0.len())
}

fn parse(row: &Row) -> Result<Played, Cause> {
    let result = serde_json::from_str(&row.get::<_, String>(2)?)?;
    Ok(Played { number: row.get(0)?, at: row.get(1)?, result })
}

#[cfg(test)]
mod tests;
