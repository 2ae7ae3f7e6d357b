//! Who came when, and every result of a span, for the teacher's report.

use std::ops::Range;

use parlor_protocol::{Player, PlayerId, RoundResult, UnixTime};
use parlor_rules::odds::Choices;
use rusqlite::{Connection, params};

use super::player_rows::{HAS_A_NAME, player};
use super::rounds;
use crate::limits::RESULTS_IN_A_SLICE;
use crate::storage::error::StorageError;
use crate::storage::store::Store;

/// Every time zone's day begins on a quarter of an hour, so no more need be known of a visit.
const VISIT_SECONDS: UnixTime = 15 * 60;

/// A row of `players`, with a name or without.
pub(crate) struct KnownPlayer {
    pub(crate) player: Player,
    /// Not if they have signed out and left nothing, or been merged or forgotten.
    pub(crate) has_the_name: bool,
    pub(crate) merged_into: Option<PlayerId>,
}

/// It is left as JSON, since moves would wait while storage parsed it.
pub(crate) struct StoredResult {
    pub(crate) at: UnixTime,
    pub(crate) json: Vec<u8>,
    pub(crate) choices: Choices,
}

/// Its number, time, JSON and choices.
type ResultRow = (u32, UnixTime, Vec<u8>, Vec<u8>);

impl Store {
    /// No one waits for it.
    pub(crate) fn note_visit(&self, player: PlayerId, at: UnixTime) {
        let insert = format!(
            "INSERT OR IGNORE INTO visits SELECT id, ?2 FROM players WHERE id = ?1 AND {HAS_A_NAME}"
        );
        drop(self.submit(move |sql: &Connection| {
            sql.prepare_cached(&insert)?.execute(params![player.0, at - at % VISIT_SECONDS])?;
            Ok(())
        }));
    }

    pub(crate) async fn visits(
        &self,
        player: PlayerId,
        span: Range<UnixTime>,
    ) -> Result<Vec<UnixTime>, StorageError> {
        let query = "SELECT at FROM visits WHERE player_id = ?1 AND at + ?4 > ?2 AND at < ?3";
        self.call(move |sql| {
            let mut query = sql.prepare_cached(query)?;
            let rows = query
                .query_map(params![player.0, span.start, span.end, VISIT_SECONDS], |row| {
                    row.get(0)
                })?;
            Ok(rows.collect::<Result<_, _>>()?)
        })
        .await
    }

    pub(crate) async fn known_players(&self) -> Result<Vec<KnownPlayer>, StorageError> {
        let query =
            format!("SELECT id, name, merged_into, {HAS_A_NAME} AS has_the_name FROM players");
        self.call(move |sql| {
            let mut query = sql.prepare(&query)?;
            let rows = query.query_map([], |row| {
                let merged_into = row.get::<_, Option<u32>>("merged_into")?.map(PlayerId);
                Ok(KnownPlayer {
                    player: player(row)?,
                    has_the_name: row.get("has_the_name")?,
                    merged_into,
                })
            })?;
            Ok(rows.collect::<Result<_, _>>()?)
        })
        .await
    }

    /// A player's results, the newest first. They are read a slice at a time so that a move waits behind little of it.
    pub(crate) async fn results_in(
        &self,
        player: PlayerId,
        span: Range<UnixTime>,
    ) -> Result<Vec<StoredResult>, StorageError> {
        let query = "SELECT number, at, CAST(result AS BLOB), choices FROM results
            WHERE player_id = ?1 AND number < ?2 AND at < ?3 ORDER BY number DESC LIMIT ?4";
        let (mut all, mut before) = (Vec::new(), u32::MAX);
        loop {
            let Range { start, end } = span;
            let slice: Vec<ResultRow> = self
                .call(move |sql| {
                    let mut query = sql.prepare_cached(query)?;
                    let values = params![player.0, before, end, RESULTS_IN_A_SLICE as u32];
                    let rows = query.query_map(values, |row| ResultRow::try_from(row))?;
                    // A player's results are numbered in order of time.
                    let in_span =
                        rows.take_while(|row| !matches!(row, Ok((_, at, ..)) if *at < start));
                    Ok(in_span.collect::<Result<_, _>>()?)
                })
                .await?;
            let is_the_last = slice.len() < RESULTS_IN_A_SLICE;
            for (number, at, json, choices) in slice {
                before = number;
                all.push(StoredResult { at, json, choices: Choices(choices) });
            }
            if is_the_last {
                return Ok(all);
            }
        }
    }
}

/// The end of the migration that makes the column. A game that is too damaged to read has no choices.
pub(in crate::storage) fn add_all_choices(sql: &Connection) -> rusqlite::Result<()> {
    let mut query = sql.prepare("SELECT player_id, number, CAST(result AS BLOB) FROM results")?;
    let rows = query.query_map([], |row| <(u32, u32, Vec<u8>)>::try_from(row))?.flatten();
    let round = |json: &[u8]| Some(serde_json::from_slice::<RoundResult>(json).ok()?.round);
    let mut results = Vec::from_iter(
        rows.filter_map(|(id, number, json)| Some((round(&json)?, PlayerId(id), number))),
    );
    results.sort_by_key(|(round, ..)| (round.table, round.number));
    let mut update =
        sql.prepare("UPDATE results SET choices = ?3 WHERE player_id = ?1 AND number = ?2")?;
    for of_a_round in results.chunk_by(|one, other| one.0 == other.0) {
        let Ok(Some(record)) = rounds::read_as_stored(sql, of_a_round[0].0, 0, usize::MAX) else {
            continue;
        };
        let players = Vec::from_iter(of_a_round.iter().map(|&(_, player, _)| player));
        for ((_, player, number), choices) in
            of_a_round.iter().zip(Choices::in_record(&record, &players))
        {
            update.execute(params![player.0, number, choices.0])?;
        }
    }
    Ok(())
}
