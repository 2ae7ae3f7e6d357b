//! The ladder has a row for each player's latest bot, and a small one for each attempt.

use std::sync::Arc;

use parlor_protocol::{PlayerId, Refusal, UnixTime};
use rusqlite::{Connection, Row, params};

use super::player_rows::{HAS_A_NAME, player};
use crate::storage::error::{Cause, StorageError};
use crate::storage::records::ladder::{EntryFigures, StoredEntry};
use crate::storage::store::Store;

impl Store {
    /// Whether it is closed, and its entries, the oldest first.
    pub(crate) async fn ladder(&self) -> Result<(bool, Vec<StoredEntry>), StorageError> {
        let query = "SELECT number, players.id, name, CAST(figures AS BLOB) AS figures,
                (SELECT count(*) FROM attempts WHERE player_id = players.id) AS attempts
            FROM ladder JOIN players ON players.id = ladder.player_id ORDER BY number";
        let entry = |row: &Row| {
            Ok(StoredEntry {
                number: row.get("number")?,
                player: player(row)?,
                figures: row.get("figures")?,
                attempts: row.get("attempts")?,
            })
        };
        self.call(move |sql| {
            let entries = sql.prepare(query)?.query_map([], entry)?.collect::<Result<_, _>>()?;
            Ok((is_closed(sql)?, entries))
        })
        .await
    }

    /// The numbers and answers of up to `count` entries, from after this number.
    pub(crate) async fn ladder_answers(
        &self,
        after: u32,
        count: usize,
    ) -> Result<Vec<(u32, Vec<u8>)>, StorageError> {
        let query = "SELECT number, answers FROM ladder WHERE number > ?1 ORDER BY number LIMIT ?2";
        self.call(move |sql| {
            let mut query = sql.prepare_cached(query)?;
            let rows = query.query_map([after, count as u32], |row| row.try_into())?;
            Ok(rows.collect::<Result<_, _>>()?)
        })
        .await
    }

    /// How a player's latest attempts did against perfect play, the newest first.
    pub(crate) async fn attempts(
        &self,
        player: PlayerId,
        count: usize,
    ) -> Result<Vec<f64>, StorageError> {
        let query =
            "SELECT against_perfect FROM attempts WHERE player_id = ?1 ORDER BY id DESC LIMIT ?2";
        self.call(move |sql| {
            let mut query = sql.prepare_cached(query)?;
            let rows = query.query_map([player.0, count as u32], |row| row.get(0))?;
            Ok(rows.collect::<Result<_, _>>()?)
        })
        .await
    }

    /// Makes this the player's entry, unless the host has closed the ladder or erased them meanwhile.
    pub(crate) async fn enter_the_ladder(
        &self,
        player: PlayerId,
        at: UnixTime,
        figures: EntryFigures,
        answers: Arc<[u8]>,
    ) -> Result<(), Refusal> {
        let is_known = format!("SELECT 1 FROM players WHERE id = ?1 AND {HAS_A_NAME}");
        self.call(move |sql| {
            if is_closed(sql)? {
                return Ok(Err(Refusal::LadderClosed));
            }
            if !sql.prepare(&is_known)?.exists([player.0])? {
                return Ok(Err(Refusal::NoLongerKnown));
            }
            sql.execute(
                "INSERT OR REPLACE INTO ladder SELECT coalesce(max(number), 0) + 1, ?1, ?2, ?3 FROM ladder",
                params![player.0, serde_json::to_string(&figures)?, &answers[..]],
            )?;
            sql.execute(
                "INSERT INTO attempts (player_id, at, against_perfect) VALUES (?1, ?2, ?3)",
                params![player.0, at, figures.measures.against_perfect],
            )?;
            Ok(Ok(()))
        })
        .await?
    }

    pub(crate) async fn close_the_ladder(&self, is_closed: bool) -> Result<(), StorageError> {
        let update = "UPDATE server SET is_ladder_closed = ?1";
        self.call(move |sql| Ok(sql.execute(update, [is_closed]).map(drop)?)).await
    }

    /// Empties it, and opens it.
    pub(crate) async fn reset_the_ladder(&self) -> Result<(), StorageError> {
        let reset =
            "DELETE FROM ladder; DELETE FROM attempts; UPDATE server SET is_ladder_closed = 0";
        self.call(move |sql| Ok(sql.execute_batch(reset)?)).await
    }
}

fn is_closed(sql: &Connection) -> Result<bool, Cause> {
    Ok(sql.prepare_cached("SELECT 1 FROM server WHERE is_ladder_closed")?.exists([])?)
}
