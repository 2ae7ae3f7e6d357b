//! A game of Greedy Pig has a row for itself, one for each player and one for each step.
//!
//! A write that has failed may have been stored all the same, so the next try replaces it.

use parlor_protocol::UnixTime;
use parlor_rules::greedy::{Event, Setup};
use rusqlite::{Connection, OptionalExtension, params};

use super::player_rows::player;
use crate::storage::error::{Cause, StorageError};
use crate::storage::records::greedy::SavedGreedy;
use crate::storage::store::Store;

impl Store {
    /// Gives the new game's number. One that has never had a step is replaced.
    pub(crate) async fn start_greedy(&self, setup: Setup) -> Result<u32, StorageError> {
        let insert = "INSERT OR REPLACE INTO greedy_games
            SELECT coalesce(max(game), 0) + 1, ?1 FROM greedy_steps RETURNING id";
        self.call(move |sql| {
            Ok(sql.query_one(insert, [serde_json::to_string(&setup)?], |row| row.get(0))?)
        })
        .await
    }

    /// Saves the events that come after the first `after` of a game.
    pub(crate) async fn save_greedy_step(
        &self,
        game: u32,
        after: usize,
        events: Vec<Event>,
    ) -> Result<(), StorageError> {
        self.call(move |sql| {
            sql.prepare_cached("INSERT OR REPLACE INTO greedy_steps VALUES (?1, ?2, ?3)")?
                .execute(params![game, after as u32, serde_json::to_string(&events)?])?;
            for event in &events {
                if let Event::Joined(player) = event {
                    sql.prepare_cached("INSERT OR IGNORE INTO greedy_players VALUES (?1, ?2)")?
                        .execute([player.0, game])?;
                }
            }
            Ok(())
        })
        .await
    }

    /// The number and the date of every game, the newest first.
    pub(crate) async fn greedy_games(&self) -> Result<Vec<(u32, UnixTime)>, StorageError> {
        let query = "SELECT id, setup ->> 'started_at' FROM greedy_games ORDER BY id DESC";
        self.call(move |sql| {
            let mut query = sql.prepare_cached(query)?;
            Ok(query.query_map([], |row| row.try_into())?.collect::<Result<_, _>>()?)
        })
        .await
    }

    /// The game with this number, or else the latest.
    pub(crate) async fn greedy_game(
        &self,
        number: Option<u32>,
    ) -> Result<Option<SavedGreedy>, StorageError> {
        self.call(move |sql| read(sql, number)).await
    }
}

fn read(sql: &Connection, number: Option<u32>) -> Result<Option<SavedGreedy>, Cause> {
    // Read as bytes, so that text which is not UTF-8 is garbled JSON, and no fault of the database.
    let query = "SELECT id, CAST(setup AS BLOB) FROM greedy_games
        WHERE id = coalesce(?1, (SELECT max(id) FROM greedy_games))";
    let found = sql.query_one(query, [number], |row| <(u32, Vec<u8>)>::try_from(row));
    let Some((number, setup)) = found.optional()? else { return Ok(None) };
    let mut saved = SavedGreedy::new(number, serde_json::from_slice(&setup)?);

    let mut steps = sql
        .prepare("SELECT CAST(events AS BLOB) FROM greedy_steps WHERE game = ?1 ORDER BY after")?;
    for step in steps.query_map([number], |row| row.get::<_, Vec<u8>>(0))? {
        saved.events.append(&mut serde_json::from_slice(&step?)?);
    }
    saved.events.iter().for_each(|&event| saved.game.apply(event));

    let names = "SELECT entrant.id, now.name FROM greedy_players
        JOIN players AS entrant ON entrant.id = player_id
        JOIN players AS now ON now.id = coalesce(entrant.merged_into, entrant.id)
        WHERE game = ?1";
    for player in sql.prepare(names)?.query_map([number], player)? {
        let player = player?;
        saved.names.insert(player.id, player.name);
    }
    Ok(Some(saved))
}
