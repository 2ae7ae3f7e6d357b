//! A tournament has a row for itself, one for each entrant and one for each game.

use std::sync::Arc;

use rusqlite::{Connection, OptionalExtension, params};

use super::player_rows::player;
use crate::storage::error::{Cause, StorageError};
use crate::storage::records::tournament::{Entrant, Tournament};
use crate::storage::store::Store;

impl Store {
    /// The latest tournament whose number is at most `number`.
    pub(crate) async fn tournament_up_to(
        &self,
        number: u32,
    ) -> Result<Option<Tournament>, StorageError> {
        self.call(move |sql| read(sql, number)).await
    }

    /// Writes the rows in which `swiss` differs from what was `saved` of it.
    pub(crate) async fn save_tournament(
        &self,
        saved: Option<Arc<Tournament>>,
        tournament: Arc<Tournament>,
    ) -> Result<(), StorageError> {
        self.call(move |sql| {
            if saved.as_ref().is_none_or(|saved| saved.setup != tournament.setup) {
                let upsert = "INSERT INTO tournaments VALUES (?1, ?2)
                    ON CONFLICT DO UPDATE SET setup = excluded.setup";
                sql.execute(
                    upsert,
                    params![tournament.id, serde_json::to_string(&tournament.setup)?],
                )?;
            }
            let empty = Tournament::new(tournament.id, tournament.setup);
            let saved = saved.as_deref().unwrap_or(&empty);
            write_entrants(sql, saved, &tournament)?;
            write_games(sql, saved, &tournament)
        })
        .await
    }
}

fn read(sql: &Connection, up_to: u32) -> Result<Option<Tournament>, Cause> {
    let query = "SELECT id, setup FROM tournaments WHERE id <= ?1 ORDER BY id DESC LIMIT 1";
    let found = sql.query_one(query, [up_to], |row| <(u32, String)>::try_from(row));
    let Some((id, setup)) = found.optional()? else { return Ok(None) };
    let mut tournament = Tournament::new(id, serde_json::from_str(&setup)?);
    read_entrants(sql, &mut tournament)?;
    read_games(sql, &mut tournament)?;
    tournament.open_timed_round();
    Ok(Some(tournament))
}

fn read_entrants(sql: &Connection, tournament: &mut Tournament) -> Result<(), Cause> {
    let query = "SELECT entrant.id, now.name, lot, status FROM entrants
        JOIN players AS entrant ON entrant.id = player_id
        JOIN players AS now ON now.id = coalesce(entrant.merged_into, entrant.id)
        WHERE tournament_id = ?1";
    let mut query = sql.prepare_cached(query)?;
    let mut rows = query.query([tournament.id])?;
    while let Some(row) = rows.next()? {
        let status = serde_json::from_str(&row.get::<_, String>("status")?)?;
        let entrant = Entrant { player: player(row)?, lot: row.get("lot")?, status };
        tournament.entrants.insert(entrant.player.id, entrant);
    }
    Ok(())
}

fn read_games(sql: &Connection, tournament: &mut Tournament) -> Result<(), Cause> {
    let query = "SELECT round, game FROM pairings WHERE tournament_id = ?1 ORDER BY round, number";
    let mut query = sql.prepare_cached(query)?;
    let mut rows = query.query([tournament.id])?;
    while let Some(row) = rows.next()? {
        let (round, game) = <(u8, String)>::try_from(row)?;
        tournament.rounds.resize_with(round.into(), Vec::new);
        if let Some(games) = tournament.rounds.last_mut() {
            games.push(serde_json::from_str(&game)?);
        }
    }
    Ok(())
}

fn write_entrants(
    sql: &Connection,
    saved: &Tournament,
    tournament: &Tournament,
) -> Result<(), Cause> {
    for (id, entrant) in &tournament.entrants {
        if saved.entrants.get(id).is_none_or(|was| was.status != entrant.status) {
            let status = serde_json::to_string(&entrant.status)?;
            sql.prepare_cached("INSERT OR REPLACE INTO entrants VALUES (?1, ?2, ?3, ?4)")?
                .execute(params![tournament.id, id.0, entrant.lot, status])?;
        }
    }
    for id in saved.entrants.keys().filter(|id| !tournament.entrants.contains_key(id)) {
        sql.prepare_cached("DELETE FROM entrants WHERE tournament_id = ?1 AND player_id = ?2")?
            .execute([tournament.id, id.0])?;
    }
    Ok(())
}

fn write_games(sql: &Connection, saved: &Tournament, tournament: &Tournament) -> Result<(), Cause> {
    for (round, games) in tournament.rounds.iter().enumerate() {
        for (number, game) in games.iter().enumerate() {
            if saved.rounds.get(round).and_then(|games| games.get(number)) != Some(game) {
                let (round, number) = (round as u32 + 1, number as u32 + 1);
                sql.prepare_cached("INSERT OR REPLACE INTO pairings VALUES (?1, ?2, ?3, ?4)")?
                    .execute(params![tournament.id, round, number, serde_json::to_string(game)?])?;
            }
        }
    }
    // These are of a round that was dropped, or of a save that was stored though it seemed to fail.
    let (rounds, games) = (tournament.rounds.len() as u32, tournament.latest_round().len() as u32);
    sql.prepare_cached(
        "DELETE FROM pairings WHERE tournament_id = ?1 AND (round, number) > (?2, ?3)",
    )?
    .execute([tournament.id, rounds, games])?;
    Ok(())
}

#[cfg(test)]
mod tests;
