//! Erasing a player from every row. What is left in free pages goes when the file is compacted.

use std::collections::{BTreeMap, BTreeSet};

use parlor_protocol::{Event, Name, Parting, Player, PlayerId, Renamer, RoundResult, Table, Text};
use parlor_rules::Position;
use rusqlite::{Connection, params};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::class_list;
use super::player_rows::{HAS_A_NAME, HAS_NO_NAME, NO_NAME, NO_PIN_OR_CODE, player};
use crate::storage::call::Compact;
use crate::storage::error::{Cause, StorageError};
use crate::storage::records::name_keys::NameKeys;
use crate::storage::store::Store;

/// A column of JSON that tells of one game table in each row.
#[derive(Clone, Copy)]
struct Column {
    table: &'static str,
    json: &'static str,
    key: &'static str,
    /// The column with the id of the game table.
    owner: &'static str,
}

const EVENTS: Column = Column { table: "steps", json: "events", key: "id", owner: "table_id" };
const STARTS: Column = Column { table: "rounds", json: "start", key: "rowid", owner: "table_id" };
const CHECKPOINTS: Column =
    Column { table: "open_tables", json: "checkpoint", key: "id", owner: "id" };

impl Store {
    /// Those who had this name until they signed out for good. Their rows still hold it.
    pub(crate) async fn former_holders(&self, name: &Name) -> Result<Vec<Player>, StorageError> {
        let (query, wanted) = (
            format!("SELECT * FROM players WHERE {HAS_NO_NAME} AND merged_into IS NULL"),
            NameKeys::of(name).folded(),
        );
        self.call(move |sql| {
            let mut holders: Vec<Player> =
                sql.prepare(&query)?.query_map([], player)?.collect::<Result<_, _>>()?;
            holders.retain(|it| {
                it.name != it.name.erased() && NameKeys::of(&it.name).folded() == wanted
            });
            Ok(holders)
        })
        .await
    }

    /// Those who have been merged into a player. Their games still have their own ids and names.
    pub(crate) async fn merged_into(&self, kept: PlayerId) -> Result<Vec<Player>, StorageError> {
        self.call(move |sql| {
            let mut query = sql.prepare("SELECT * FROM players WHERE merged_into = ?1")?;
            Ok(query.query_map([kept.0], player)?.collect::<Result<_, _>>()?)
        })
        .await
    }

    pub(crate) async fn has_erased_anyone(&self) -> Result<bool, StorageError> {
        let query = format!("SELECT 1 FROM players WHERE {HAS_NO_NAME} AND name LIKE ?1 || '%'");
        self.call(move |sql| Ok(sql.prepare(&query)?.exists([Name::FORMER])?)).await
    }

    /// Gives every name that the player was known by.
    pub(crate) async fn erase(&self, erased: Player) -> Result<BTreeSet<Name>, StorageError> {
        // The row stays, so that the id is never someone else's, and tournaments have a name to show.
        let blank = format!(
            "UPDATE players SET name = ?2, {NO_NAME}, {NO_PIN_OR_CODE}, banned = 0, muted = 0,
             parting = NULL, stored = 0 WHERE id = ?1"
        );
        self.call(move |sql| {
            let names_by_table = erase_from_tables(sql, erased.id)?;
            erase_from_results(sql, &names_by_table)?;
            let mut names: BTreeSet<Name> = sql
                .prepare("SELECT player_id AS id, name FROM names WHERE player_id = ?1")?
                .query_map([erased.id.0], |row| Ok(player(row)?.name))?
                .collect::<Result<_, _>>()?;
            class_list::erase(sql, &erased)?;
            for table in ["tokens", "results", "names"] {
                sql.execute(&format!("DELETE FROM {table} WHERE player_id = ?1"), [erased.id.0])?;
            }
            sql.execute(&blank, params![erased.id.0, erased.name.erased().as_str()])?;
            names.extend(names_by_table.into_values().flatten().chain([erased.name.clone()]));
            erase_from_partings(sql, &names)?;
            sql.execute("UPDATE server SET needs_compacting = 1", [])?;
            Ok(names)
        })
        .await
    }

    /// Removes what erasing has left outside the rows, if there is any. All else waits meanwhile.
    pub(crate) async fn compact(&self) -> Result<(), StorageError> {
        self.submit(Compact).await.map(drop)
    }
}

/// Gives the names that the player had, for each table that they were at.
fn erase_from_tables(
    sql: &Connection,
    player: PlayerId,
) -> Result<BTreeMap<u32, BTreeSet<Name>>, Cause> {
    // Whoever comes to a table is in an event there, and always in these very characters.
    let mention = format!(r#"{{"id":{},"name":"#, player.0);
    let mut query = sql.prepare("SELECT DISTINCT table_id FROM steps WHERE instr(events, ?1)")?;
    let tables = query.query_map([mention], |row| Ok((row.get(0)?, Renamer::erasing(player))))?;
    let mut tables: BTreeMap<u32, Renamer> = tables.collect::<Result<_, _>>()?;
    rewrite(sql, EVENTS, &mut tables, |renamer, events: &mut Vec<Event>| {
        events.iter_mut().for_each(|event| renamer.event(event));
    })?;
    rewrite(sql, STARTS, &mut tables, |renamer, start: &mut Table| renamer.table(start))?;
    rewrite(sql, CHECKPOINTS, &mut tables, |renamer, checkpoint: &mut Position| {
        renamer.table(&mut checkpoint.table);
    })?;
    Ok(tables.into_iter().map(|(table, renamer)| (table, renamer.names)).collect())
}

/// Edits the rows of some tables, the oldest first. One that is too damaged to read is emptied.
fn rewrite<T: Serialize + DeserializeOwned>(
    sql: &Connection,
    Column { table, json, key, owner }: Column,
    renamers: &mut BTreeMap<u32, Renamer>,
    edit: impl Fn(&mut Renamer, &mut T),
) -> Result<(), Cause> {
    let mut update = sql.prepare(&format!("UPDATE {table} SET {json} = ?2 WHERE {key} = ?1"))?;
    let mut query = sql.prepare(&format!(
        "SELECT {key}, {owner}, CAST({json} AS BLOB) FROM {table} ORDER BY {key}"
    ))?;
    let mut rows = query.query([])?;
    while let Some(row) = rows.next()? {
        let Some(renamer) = renamers.get_mut(&row.get(1)?) else { continue };
        let before: Vec<u8> = row.get(2)?;
        let after = match serde_json::from_slice(&before) {
            Ok(mut value) => {
                edit(renamer, &mut value);
                serde_json::to_string(&value)?
            }
            Err(_) => String::new(),
        };
        if after.as_bytes() != before {
            update.execute(params![row.get::<_, i64>(0)?, after])?;
        }
    }
    Ok(())
}

/// A result has its company by name alone, so only the names from its own table are looked for.
fn erase_from_results(
    sql: &Connection,
    names_by_table: &BTreeMap<u32, BTreeSet<Name>>,
) -> Result<(), Cause> {
    let mut update =
        sql.prepare("UPDATE results SET result = ?3 WHERE player_id = ?1 AND number = ?2")?;
    let mut query = sql.prepare("SELECT player_id, number, CAST(result AS BLOB) FROM results")?;
    for row in query.query_map([], |row| <(u32, u32, Vec<u8>)>::try_from(row))? {
        let (player, number, json) = row?;
        let Ok(mut result) = serde_json::from_slice::<RoundResult>(&json) else { continue };
        let Some(names) = names_by_table.get(&result.round.table.0) else { continue };
        for name in result.company.iter_mut().filter(|name| names.contains(name)) {
            *name = name.erased();
        }
        update.execute(params![player, number, serde_json::to_string(&result)?])?;
    }
    Ok(())
}

/// A parting is stored as sentences, which someone who was away has yet to read.
fn erase_from_partings(sql: &Connection, names: &BTreeSet<Name>) -> Result<(), Cause> {
    let query = format!("SELECT name FROM players WHERE {HAS_A_NAME}");
    let others: Vec<String> =
        sql.prepare(&query)?.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?;
    let mut query = sql.prepare("SELECT id, parting FROM players WHERE parting IS NOT NULL")?;
    for row in query.query_map([], |row| <(u32, String)>::try_from(row))? {
        let (reader, json) = row?;
        let mut parting = serde_json::from_str::<Parting>(&json).ok();
        for line in parting.iter_mut().flat_map(|parting| &mut parting.lines) {
            let erase = |line: String, name| without_name(&line, name, &others);
            *line = Text::lossy(&names.iter().fold(line.to_string(), erase));
        }
        let json = parting.as_ref().map(serde_json::to_string).transpose()?;
        sql.execute("UPDATE players SET parting = ?2 WHERE id = ?1", params![reader, json])?;
    }
    Ok(())
}

/// Erases a name wherever it is not just part of a word, or of one of the `others`.
fn without_name(line: &str, name: &Name, others: &[String]) -> String {
    let (mut erased, mut kept_to) = (String::new(), 0);
    for (start, found) in line.match_indices(name.as_str()) {
        let end = start + found.len();
        let is_in_a_word = line[..start].ends_with(char::is_alphanumeric)
            || line[end..].starts_with(char::is_alphanumeric);
        let covers = |(at, other): (usize, &str)| at <= start && end <= at + other.len();
        if !is_in_a_word && !others.iter().any(|other| line.match_indices(other).any(covers)) {
            erased.extend([&line[kept_to..start], name.erased().as_str()]);
            kept_to = end;
        }
    }
    erased + &line[kept_to..]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_erased_from_a_sentence_and_those_that_hold_it_are_not() {
        let line = "Ann beats Anna and Ann Lee, and Mary Ann beats Ann.";
        let others = ["Anna", "Ann Lee", "Mary Ann"].map(str::to_owned);
        assert_eq!(
            without_name(line, &"Ann".parse().unwrap(), &others),
            "Former player beats Anna and Ann Lee, and Mary Ann beats Former player."
        );
    }
}
