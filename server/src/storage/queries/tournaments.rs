//! A tournament has a row for itself, one for each entrant and one for each game.

use std::sync::Arc;

use rusqlite::{Connection, OptionalExtension, params};

use super::player_rows::player;
use crate::storage::error::{Cause, StorageError};
use crate::storage::records::swiss::{Entrant, Swiss};
use crate::storage::store::Store;

impl Store {
    /// The latest tournament whose number is at most `number`.
    pub(crate) async fn tournament_up_to(
        &self,
        number: u32,
    ) -> Result<Option<Swiss>, StorageError> {
        self.call(move |sql| read(sql, number)).await
    }

    /// Writes the rows in which `swiss` differs from what was `saved` of it.
    pub(crate) async fn save_tournament(
        &self,
        saved: Option<Arc<Swiss>>,
        swiss: Arc<Swiss>,
    ) -> Result<(), StorageError> {
        self.call(move |sql| {
            if saved.as_ref().is_none_or(|saved| saved.setup != swiss.setup) {
                let upsert = "INSERT INTO tournaments VALUES (?1, ?2)
                    ON CONFLICT DO UPDATE SET setup = excluded.setup";
                sql.execute(upsert, params![swiss.id, serde_json::to_string(&swiss.setup)?])?;
            }
            let empty = Swiss::new(swiss.id, swiss.setup);
            let saved = saved.as_deref().unwrap_or(&empty);
            write_entrants(sql, saved, &swiss)?;
            write_games(sql, saved, &swiss)
        })
        .await
    }
}

fn read(sql: &Connection, up_to: u32) -> Result<Option<Swiss>, Cause> {
    let query = "SELECT id, setup FROM tournaments WHERE id <= ?1 ORDER BY id DESC LIMIT 1";
    let found = sql.query_one(query, [up_to], |row| <(u32, String)>::try_from(row));
    let Some((id, setup)) = found.optional()? else { return Ok(None) };
    let mut swiss = Swiss::new(id, serde_json::from_str(&setup)?);
    read_entrants(sql, &mut swiss)?;
    read_games(sql, &mut swiss)?;
    Ok(Some(swiss))
}

fn read_entrants(sql: &Connection, swiss: &mut Swiss) -> Result<(), Cause> {
    let query = "SELECT entrant.id, now.name, lot, status FROM entrants
        JOIN players AS entrant ON entrant.id = player_id
        JOIN players AS now ON now.id = coalesce(entrant.merged_into, entrant.id)
        WHERE tournament_id = ?1";
    let mut query = sql.prepare_cached(query)?;
    let mut rows = query.query([swiss.id])?;
    while let Some(row) = rows.next()? {
        let status = serde_json::from_str(&row.get::<_, String>("status")?)?;
        let entrant = Entrant { player: player(row)?, lot: row.get("lot")?, status };
        swiss.entrants.insert(entrant.player.id, entrant);
    }
    Ok(())
}

fn read_games(sql: &Connection, swiss: &mut Swiss) -> Result<(), Cause> {
    let query = "SELECT round, game FROM pairings WHERE tournament_id = ?1 ORDER BY round, number";
    let mut query = sql.prepare_cached(query)?;
    let mut rows = query.query([swiss.id])?;
    while let Some(row) = rows.next()? {
        let (round, game) = <(u8, String)>::try_from(row)?;
        swiss.rounds.resize_with(round.into(), Vec::new);
        if let Some(games) = swiss.rounds.last_mut() {
            games.push(serde_json::from_str(&game)?);
        }
    }
    Ok(())
}

fn write_entrants(sql: &Connection, saved: &Swiss, swiss: &Swiss) -> Result<(), Cause> {
    for (id, entrant) in &swiss.entrants {
        if saved.entrants.get(id).is_none_or(|was| was.status != entrant.status) {
            let status = serde_json::to_string(&entrant.status)?;
            sql.prepare_cached("INSERT OR REPLACE INTO entrants VALUES (?1, ?2, ?3, ?4)")?
                .execute(params![swiss.id, id.0, entrant.lot, status])?;
        }
    }
    for id in saved.entrants.keys().filter(|id| !swiss.entrants.contains_key(id)) {
        sql.prepare_cached("DELETE FROM entrants WHERE tournament_id = ?1 AND player_id = ?2")?
            .execute([swiss.id, id.0])?;
    }
    Ok(())
}

fn write_games(sql: &Connection, saved: &Swiss, swiss: &Swiss) -> Result<(), Cause> {
    for (round, games) in swiss.rounds.iter().enumerate() {
        for (number, game) in games.iter().enumerate() {
            if saved.rounds.get(round).and_then(|games| games.get(number)) != Some(game) {
                let (round, number) = (round as u32 + 1, number as u32 + 1);
                sql.prepare_cached("INSERT OR REPLACE INTO pairings VALUES (?1, ?2, ?3, ?4)")?
                    .execute(params![swiss.id, round, number, serde_json::to_string(game)?])?;
            }
        }
    }
    if swiss.rounds.len() < saved.rounds.len() {
        let delete = "DELETE FROM pairings WHERE tournament_id = ?1 AND round > ?2";
        sql.execute(delete, [swiss.id, swiss.rounds.len() as u32])?;
    }
    Ok(())
}

#[cfg(test)]
mod tests;
