//! Saving a table's steps, and reading the open tables back.

use parlor_protocol::{Event, EventNumber, Parting, Player, PlayerId, RoundResult, Table, TableId};
use rusqlite::{Connection, params};

use super::call::{Answer, Job};
use super::{Cause, StorageError, Store, history, rounds, steps};
use crate::game::rules::Position;
use crate::table::Ledger;

/// One step of one table. All of it is stored, or none.
#[derive(Debug)]
pub(crate) struct Save {
    pub(crate) table: TableId,
    /// The number of the event before the first of these.
    pub(crate) after: EventNumber,
    pub(crate) events: Vec<Event>,
    pub(crate) checkpoint: Option<Box<Position>>,
    /// The table just before a round that begins here.
    pub(crate) round_start: Option<Box<Table>>,
    /// The number of a round that ends here, and the last event of its record.
    pub(crate) round_end: Option<(u32, EventNumber)>,
    pub(crate) results: Vec<(Player, RoundResult)>,
    pub(crate) partings: Vec<(PlayerId, Parting)>,
    pub(crate) closes: bool,
}

impl Save {
    pub(super) fn is_only_events(&self) -> bool {
        // Every field is named, so that a new one cannot be forgotten here.
        let Self {
            table: _,
            after: _,
            events: _,
            checkpoint,
            round_start,
            round_end,
            results,
            partings,
            closes,
        } = self;
        (checkpoint.is_none() && round_start.is_none() && round_end.is_none())
            && (results.is_empty() && partings.is_empty() && !closes)
    }
}

impl Job for Save {
    type Output = ();

    fn run(&self, sql: &Connection) -> Result<(), Cause> {
        write(sql, self)
    }
}

/// An open table, or why it cannot be read. One bad table does not keep the rest closed.
pub(crate) type Recovered = (TableId, Result<Ledger, StorageError>);

impl Store {
    pub(crate) fn save(&self, save: Save) -> Answer<()> {
        self.submit(save)
    }

    pub(crate) async fn last_event(&self, table: TableId) -> Result<EventNumber, StorageError> {
        self.call(move |sql| {
            let query = "SELECT coalesce(max(last_event), 0) FROM tables WHERE id = ?1";
            let last: i64 = sql.query_one(query, [table.0], |row| row.get(0))?;
            Ok(EventNumber(last.cast_unsigned()))
        })
        .await
    }

    pub(crate) async fn last_table(&self) -> Result<TableId, StorageError> {
        // A damaged table may be in only one of the two, and its id must not be given out again.
        let query = "SELECT max((SELECT coalesce(max(id), 0) FROM tables),
                                (SELECT coalesce(max(id), 0) FROM open_tables))";
        self.call(|sql| Ok(TableId(sql.query_one(query, [], |row| row.get(0))?))).await
    }

    pub(crate) async fn open_tables(&self) -> Result<Vec<Recovered>, StorageError> {
        self.call(|sql| {
            // Read as bytes, so that text which is not UTF-8 is the fault of its own table only.
            let mut open =
                sql.prepare("SELECT id, CAST(checkpoint AS BLOB) FROM open_tables ORDER BY id")?;
            let rows = open.query_and_then([], |row| {
                match (TableId(row.get(0)?), recover(sql, &row.get::<_, Vec<u8>>(1)?)) {
                    (_, Err(damage @ Cause::Sqlite(_))) => Err(damage),
                    (id, ledger) => Ok((id, ledger.map_err(StorageError))),
                }
            })?;
            rows.collect()
        })
        .await
    }
}

fn write(sql: &Connection, save: &Save) -> Result<(), Cause> {
    let table = save.table.0;
    steps::append(sql, save.table, save.after, &save.events)?;
    if let Some(checkpoint) = &save.checkpoint {
        sql.prepare_cached("INSERT OR REPLACE INTO open_tables VALUES (?1, ?2)")?
            .execute(params![table, serde_json::to_string(checkpoint)?])?;
    }
    rounds::write(sql, save)?;
    for (player, result) in &save.results {
        history::write(sql, player, result)?;
    }
    for (player, parting) in &save.partings {
        sql.prepare_cached("UPDATE players SET parting = ?2 WHERE id = ?1")?
            .execute(params![player.0, serde_json::to_string(parting)?])?;
    }
    if save.closes {
        sql.prepare_cached("DELETE FROM open_tables WHERE id = ?1")?.execute([table])?;
    }
    Ok(())
}

fn recover(sql: &Connection, checkpoint: &[u8]) -> Result<Ledger, Cause> {
    let checkpoint: Position = serde_json::from_slice(checkpoint)?;
    let record = steps::read(sql, checkpoint.table.id, checkpoint.table.last_event, usize::MAX)?;
    Ok(Ledger::recover(checkpoint, record)?)
}
