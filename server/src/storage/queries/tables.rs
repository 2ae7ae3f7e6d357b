//! Saving a table's steps, and reading the open tables back.

use parlor_protocol::{EventNumber, Misfit, TableId};
use parlor_rules::Position;
use rusqlite::{Connection, params};

use super::{results, rounds, steps};
use crate::storage::call::{Completion, Job};
use crate::storage::error::{Cause, StorageError};
use crate::storage::records::table::{Answered, Save, SavedTable};
use crate::storage::store::Store;

impl Job for Save {
    type Output = usize;

    fn run(&self, sql: &Connection) -> Result<usize, Cause> {
        write(sql, self)
    }
}

impl Store {
    /// Gives about how many bytes the step has stored for good.
    pub(crate) fn save(&self, save: Save) -> Completion<usize> {
        self.submit(save)
    }

    /// Whether this very answer has been saved at `table`, which may have closed since.
    pub(crate) async fn has_answer(
        &self,
        table: TableId,
        answered: Answered,
    ) -> Result<bool, StorageError> {
        self.call(move |sql| steps::has_answer(sql, table, answered)).await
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

    /// Every open table, or why it cannot be read. One bad table does not keep the rest closed.
    ///
    /// Each goes through `recover` as it is read, so that only one's events are in memory at a time.
    pub(crate) async fn open_tables<T: Send + 'static>(
        &self,
        recover: fn(SavedTable) -> Result<T, Misfit>,
    ) -> Result<Vec<(TableId, Result<T, StorageError>)>, StorageError> {
        self.call(move |sql| {
            // Read as bytes, so that text which is not UTF-8 is the fault of its own table only.
            let mut open =
                sql.prepare("SELECT id, CAST(checkpoint AS BLOB) FROM open_tables ORDER BY id")?;
            let rows = open.query_and_then([], |row| {
                let (id, checkpoint): (_, Vec<u8>) = (TableId(row.get(0)?), row.get(1)?);
                match read(sql, &checkpoint).and_then(|saved| Ok(recover(saved)?)) {
                    Err(damage @ Cause::Sqlite(_)) => Err(damage),
                    table => Ok((id, table.map_err(StorageError))),
                }
            })?;
            rows.collect()
        })
        .await
    }
}

fn write(sql: &Connection, save: &Save) -> Result<usize, Cause> {
    let table = save.table.0;
    let mut bytes =
        steps::append(sql, save.table, save.after, &save.events, save.answered.as_slice())?;
    if let Some(checkpoint) = &save.checkpoint {
        sql.prepare_cached("INSERT OR REPLACE INTO open_tables VALUES (?1, ?2)")?
            .execute(params![table, serde_json::to_string(checkpoint)?])?;
    }
    bytes += rounds::write(sql, save)?;
    for (player, result, choices) in &save.results {
        bytes += results::write(sql, player, result, choices, save.at)?;
    }
    for (player, parting) in &save.partings {
        sql.prepare_cached("UPDATE players SET parting = ?2 WHERE id = ?1")?
            .execute(params![player.0, serde_json::to_string(parting)?])?;
    }
    if save.closes {
        sql.prepare_cached("DELETE FROM open_tables WHERE id = ?1")?.execute([table])?;
    }
    Ok(bytes)
}

fn read(sql: &Connection, checkpoint: &[u8]) -> Result<SavedTable, Cause> {
    let checkpoint: Position = serde_json::from_slice(checkpoint)?;
    let events = steps::read(sql, checkpoint.table.id, checkpoint.table.last_event, usize::MAX)?;
    Ok(SavedTable { checkpoint, events })
}
