//! Erasing a player from every row. What is left in free pages goes when the file is compacted.

use std::collections::{BTreeMap, BTreeSet};

use parlor_protocol::{Event, Name, Parting, Player, Record, Renamer, RoundResult, Table, Text};
use parlor_rules::Position;
use rusqlite::{Connection, Params, params};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::moderation::{read_restrictions, write_restrictions};
use super::player_rows::{HAS_A_NAME, HAS_NO_NAME, NO_NAME, NO_PIN_OR_CODE, player};
use super::{class_list, rounds};
use crate::storage::call::Compact;
use crate::storage::error::{Cause, StorageError};
use crate::storage::records::name_keys::NameKeys;
use crate::storage::records::restrictions::Bulletin;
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

/// Players whose erasing has begun, each under the name that they last had.
#[derive(Debug, Default)]
pub(crate) struct Erasure {
    pub(crate) players: Vec<Player>,
    /// All that they were known by, but for any that someone else has now.
    pub(crate) names: BTreeSet<Name>,
    searched: Searched,
}

/// What the first commit has covered, so that the second need not read the whole log again.
#[derive(Debug, Default)]
struct Searched {
    last_step: i64,
    /// Those at which any of the players had been by then.
    tables: BTreeSet<u32>,
}

impl Store {
    /// Those who had this name until they signed out for good. Their rows still hold it.
    pub(crate) async fn former_holders(&self, name: &Name) -> Result<Vec<Player>, StorageError> {
        let name = name.clone();
        self.call(move |sql| former_holders(sql, &name)).await
    }

    pub(crate) async fn has_erased_anyone(&self) -> Result<bool, StorageError> {
        let query = format!("SELECT 1 FROM players WHERE {HAS_NO_NAME} AND name LIKE ?1 || '%'");
        self.call(move |sql| Ok(sql.prepare(&query)?.exists([Name::FORMER])?)).await
    }

    /// Someone who signed out and came back, or was merged, is several players, so each is followed up.
    pub(crate) async fn begin_erasing(
        &self,
        players: Vec<Player>,
    ) -> Result<Erasure, StorageError> {
        self.call(move |sql| {
            let (mut erasure, mut players) = (Erasure::default(), players.clone());
            while let Some(next) = players.pop() {
                if erasure.players.iter().any(|it| it.id == next.id) {
                    continue;
                }
                players.extend(select(sql, "id, name", &format!("merged_into = {}", next.id.0))?);
                let names = erase_account(sql, &next)?;
                let tables = tables_visited(sql, &next, 0)?;
                erasure.searched.tables.extend(&tables);
                for name in erase_from_games(sql, &next, names, tables)? {
                    players.extend(former_holders(sql, &name)?);
                    erasure.names.insert(name);
                }
                erasure.players.push(next);
            }
            let last_step = "SELECT coalesce(max(id), 0) FROM steps";
            erasure.searched.last_step = sql.query_one(last_step, [], |row| row.get(0))?;
            Ok(erasure)
        })
        .await
    }

    /// What the last run began, and did not finish.
    pub(crate) async fn unfinished_erasure(&self) -> Result<Erasure, StorageError> {
        self.call(|sql| {
            let players = select(sql, "id, being_erased AS name", "being_erased IS NOT NULL")?;
            let names = players.iter().map(|it| it.name.clone()).collect();
            Ok(Erasure { names, players, searched: Searched::default() })
        })
        .await
    }

    /// For when nothing in memory has their names any more.
    pub(crate) async fn finish_erasing(&self, erasure: Erasure) -> Result<(), StorageError> {
        self.call(move |sql| {
            let Searched { last_step, ref tables } = erasure.searched;
            let mut busy = table_ids(sql, "SELECT table_id FROM steps WHERE id > ?1", [last_step])?;
            busy.retain(|table| tables.contains(table));
            for player in &erasure.players {
                let tables = &busy | &tables_visited(sql, player, last_step)?;
                erase_from_games(sql, player, erasure.names.clone(), tables)?;
                sql.execute("UPDATE players SET being_erased = NULL WHERE id = ?1", [player.id.0])?;
            }
            Ok(())
        })
        .await
    }

    /// Removes what erasing has left outside the rows, if there is any. All else waits meanwhile.
    pub(crate) async fn compact(&self) -> Result<(), StorageError> {
        self.submit(Compact).await.map(drop)
    }
}

fn select(sql: &Connection, columns: &str, condition: &str) -> Result<Vec<Player>, Cause> {
    let mut query = sql.prepare(&format!("SELECT {columns} FROM players WHERE {condition}"))?;
    Ok(query.query_map([], player)?.collect::<Result<_, _>>()?)
}

fn former_holders(sql: &Connection, name: &Name) -> Result<Vec<Player>, Cause> {
    let mut holders = select(sql, "id, name", &format!("{HAS_NO_NAME} AND merged_into IS NULL"))?;
    let wanted = NameKeys::of(name).folded();
    holders.retain(|it| it.name != it.name.erased() && NameKeys::of(&it.name).folded() == wanted);
    Ok(holders)
}

/// The row stays, so that the id is never someone else's, and tournaments have a name to show.
/// Gives the names that led to it.
fn erase_account(sql: &Connection, erased: &Player) -> Result<BTreeSet<Name>, Cause> {
    let mut names: BTreeSet<Name> = sql
        .prepare("SELECT player_id AS id, name FROM names WHERE player_id = ?1")?
        .query_map([erased.id.0], |row| Ok(player(row)?.name))?
        .collect::<Result<_, _>>()?;
    names.insert(erased.name.clone());
    class_list::erase(sql, erased)?;
    let blank = format!(
        "UPDATE players SET being_erased = name, name = ?2, {NO_NAME}, {NO_PIN_OR_CODE},
         banned = 0, muted = 0, stored = 0, avatar = NULL WHERE id = ?1"
    );
    sql.execute(&blank, params![erased.id.0, erased.name.erased().as_str()])?;
    Ok(names)
}

fn tables_visited(sql: &Connection, player: &Player, after: i64) -> Result<BTreeSet<u32>, Cause> {
    // Whoever comes to a table is in an event there, and always in these very characters.
    let mention = format!(r#"{{"id":{},"name":"#, player.id.0);
    let query = "SELECT table_id FROM steps WHERE id > ?1 AND instr(events, ?2)";
    table_ids(sql, query, params![after, mention])
}

fn table_ids(sql: &Connection, query: &str, values: impl Params) -> Result<BTreeSet<u32>, Cause> {
    Ok(sql.prepare(query)?.query_map(values, |row| row.get(0))?.collect::<Result<_, _>>()?)
}

/// Gives `names` and any others that the player had in a game, but for those that someone else has now.
fn erase_from_games(
    sql: &Connection,
    erased: &Player,
    mut names: BTreeSet<Name>,
    tables: BTreeSet<u32>,
) -> Result<BTreeSet<Name>, Cause> {
    let id = erased.id.0;
    for table in
        ["tokens", "results", "names", "visits", "untold", "greedy_players", "ladder", "attempts"]
    {
        sql.execute(&format!("DELETE FROM {table} WHERE player_id = ?1"), [id])?;
    }
    sql.execute("UPDATE players SET parting = NULL WHERE id = ?1", [id])?;
    if !tables.is_empty() {
        let tables = tables.into_iter().map(|it| (it, Renamer::erasing(erased.id))).collect();
        erase_from_results(sql, erased, &tables, &names)?;
        names.extend(erase_from_tables(sql, tables)?);
    }
    let others = select(sql, "id, name", HAS_A_NAME)?;
    names.retain(|name| *name != name.erased() && others.iter().all(|it| it.name != *name));
    let others = Vec::from_iter(others.iter().map(|it| it.name.as_str().to_owned()));
    erase_from_sentences(sql, &names, &others)?;
    sql.execute("UPDATE server SET needs_compacting = 1", [])?;
    Ok(names)
}

/// Gives the names that the player had at them.
fn erase_from_tables(
    sql: &Connection,
    mut tables: BTreeMap<u32, Renamer>,
) -> Result<BTreeSet<Name>, Cause> {
    rewrite(sql, EVENTS, &mut tables, |renamer, events: &mut Vec<Event>| {
        events.iter_mut().for_each(|event| renamer.event(event));
    })?;
    rewrite(sql, STARTS, &mut tables, |renamer, start: &mut Table| renamer.table(start))?;
    rewrite(sql, CHECKPOINTS, &mut tables, |renamer, checkpoint: &mut Position| {
        renamer.table(&mut checkpoint.table);
    })?;
    Ok(tables.into_values().flat_map(|renamer| renamer.names).collect())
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
        "SELECT {key}, {owner}, CAST({json} AS BLOB) FROM {table}
         WHERE {owner} IN (SELECT value FROM json_each(?1)) ORDER BY {key}"
    ))?;
    let mut rows = query.query([serde_json::to_string(&Vec::from_iter(renamers.keys()))?])?;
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

/// A result has its company by name alone, so its round has to say which of them was the player.
fn erase_from_results(
    sql: &Connection,
    erased: &Player,
    tables: &BTreeMap<u32, Renamer>,
    known_names: &BTreeSet<Name>,
) -> Result<(), Cause> {
    let mut update =
        sql.prepare("UPDATE results SET result = ?3 WHERE player_id = ?1 AND number = ?2")?;
    let mut query = sql.prepare("SELECT player_id, number, CAST(result AS BLOB) FROM results")?;
    for row in query.query_map([], |row| <(u32, u32, Vec<u8>)>::try_from(row))? {
        let (player, number, json) = row?;
        let Ok(mut result) = serde_json::from_slice::<RoundResult>(&json) else { continue };
        if !tables.contains_key(&result.round.table.0) {
            continue;
        }
        let names = match rounds::read_as_stored(sql, result.round, 0, usize::MAX) {
            Ok(Some(record)) => names_in(record, erased),
            _ => known_names.iter().cloned().collect(),
        };
        if let Some(at) =
            names.iter().find_map(|name| result.company.iter().position(|it| it == name))
        {
            result.company[at] = result.company[at].erased();
            update.execute(params![player, number, serde_json::to_string(&result)?])?;
        }
    }
    Ok(())
}

/// What a player may be called in a result of this round, the likeliest first.
fn names_in(Record { mut start, mut events }: Record, player: &Player) -> Vec<Name> {
    let mut renamer = Renamer::erasing(player.id);
    renamer.table(&mut start);
    events.iter_mut().for_each(|event| renamer.event(event));
    // A table goes on using the name for a moment after its record has lost it.
    let last = (!renamer.names.is_empty()).then(|| player.name.clone());
    let is_anothers =
        |name: &Name| start.players().any(|it| it.id != player.id && it.name == *name);
    renamer.names.into_iter().rev().chain(last).filter(|name| !is_anothers(name)).collect()
}

/// Partings, which someone who was away has yet to read, and the host's words.
fn erase_from_sentences(
    sql: &Connection,
    names: &BTreeSet<Name>,
    others: &[String],
) -> Result<(), Cause> {
    let erase = |line: &mut Text| {
        let without = |line: String, name| without_name(&line, name, others);
        *line = Text::lossy(&names.iter().fold(line.to_string(), without));
    };
    let mut query = sql.prepare("SELECT id, parting FROM players WHERE parting IS NOT NULL")?;
    for row in query.query_map([], |row| <(u32, String)>::try_from(row))? {
        let (reader, json) = row?;
        let mut parting = serde_json::from_str::<Parting>(&json).ok();
        parting.iter_mut().flat_map(|parting| &mut parting.lines).for_each(erase);
        let json = parting.as_ref().map(serde_json::to_string).transpose()?;
        sql.execute("UPDATE players SET parting = ?2 WHERE id = ?1", params![reader, json])?;
    }
    let mut restrictions = read_restrictions(sql)?;
    let Bulletin { pause_words, announcement, .. } = &mut restrictions.bulletin;
    pause_words.iter_mut().chain(announcement).for_each(erase);
    restrictions.allowed_names.retain(|allowed| names.iter().all(|it| it.folded() != *allowed));
    write_restrictions(sql, &restrictions)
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
    use parlor_protocol::{EventNumber, PlayerId, Seat, TableId};

    use super::super::steps;
    use super::*;
    use crate::storage::in_memory;

    #[tokio::test]
    async fn what_tables_save_between_the_two_commits_is_erased_too() {
        let store = Store::new(in_memory().unwrap());
        store.private_key(Vec::new()).await.unwrap();
        let ann = Player { id: PlayerId(1), name: "Ann".parse().unwrap() };
        let save = async |table, after, event: Event| {
            let (table, after) = (TableId(table), EventNumber(after));
            let events = [event];
            store.call(move |sql| steps::append(sql, table, after, &events, &[])).await.unwrap();
        };
        let sits_down = Event::SatDown { seat: Seat::FIRST, player: ann.clone() };
        save(1, 0, sits_down.clone()).await;
        let erasure = store.begin_erasing(vec![ann.clone()]).await.unwrap();
        save(1, 1, Event::Renamed { seat: Seat::FIRST, name: ann.name }).await;
        save(2, 0, sits_down).await;

        let query = "SELECT table_id FROM steps WHERE instr(events, 'Ann')";
        let with_the_name = async || store.call(|sql| table_ids(sql, query, [])).await.unwrap();
        assert_eq!(with_the_name().await, [1, 2].into());
        store.finish_erasing(erasure).await.unwrap();
        assert_eq!(with_the_name().await, [].into());
    }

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
