//! Using a room's files from outside, whether or not its server is running.

use std::path::Path;
use std::sync::Arc;

use rusqlite::backup::Backup;
use rusqlite::{Connection, OpenFlags};

use super::backend::Storage;
use super::damage::{DATABASE, has_lost_commits};
use super::database::{Database, MIGRATIONS};
use super::disk::{OpenError, explain, inspect, lock, size_of_file};
use super::error::Cause;
use super::memory::without_a_thread;
use super::queries::stored_key;

/// Whether a server has ever run on `folder`.
pub(crate) fn has_a_room(folder: &Path) -> bool {
    folder.join(DATABASE).exists()
}

/// Storage that refuses every write. An older format is upgraded in a copy, in memory.
pub(crate) fn read_only(folder: &Path) -> Result<Arc<dyn Storage>, OpenError> {
    let upgraded = |sql: Connection| -> Result<Database, Cause> {
        if is_up_to_date(&sql)? {
            return Database::migrate(sql);
        }
        let mut copy = Connection::open_in_memory()?;
        Backup::new(&sql, &mut copy)?.step(-1)?;
        Database::migrate(copy)
    };
    let database = upgraded(open(folder, OpenFlags::SQLITE_OPEN_READ_ONLY)?);
    database.map(without_a_thread).map_err(|cause| explain(cause, folder, &folder.join(DATABASE)))
}

/// Storage for what a running server never keeps in memory. A server of an earlier release cannot share.
pub(crate) fn beside_a_server(folder: &Path) -> Result<Arc<dyn Storage>, OpenError> {
    let sql = open(folder, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
    if !is_up_to_date(&sql).unwrap_or(false) {
        return Err(OpenError::InUse { folder: folder.to_owned() });
    }
    let database = Database::migrate(sql);
    database.map(without_a_thread).map_err(|cause| explain(cause, folder, &folder.join(DATABASE)))
}

/// Nothing, if the room's first start did not get as far as storing one.
pub(crate) fn private_key_in(folder: &Path) -> Result<Option<Vec<u8>>, OpenError> {
    Ok(stored_key(&open(folder, OpenFlags::SQLITE_OPEN_READ_ONLY)?).unwrap_or(None))
}

fn is_up_to_date(sql: &Connection) -> rusqlite::Result<bool> {
    sql.pragma_query_value(None, "user_version", |row| {
        Ok(row.get::<_, u32>(0)? as usize == MIGRATIONS.len())
    })
}

fn open(folder: &Path, flags: OpenFlags) -> Result<Connection, OpenError> {
    let file = folder.join(DATABASE);
    // SQLite would pass over the damage in silence. A log that is being written only looks damaged.
    if has_lost_commits(folder).unwrap_or(false) && lock(folder).is_ok() {
        return Err(OpenError::DamagedLog { folder: folder.to_owned() });
    }
    let unreadable = |cause: rusqlite::Error| explain(cause.into(), folder, &file);
    let sql = Connection::open_with_flags(&file, flags);
    let sql = sql.map_err(unreadable)?;
    inspect(&sql, &file, size_of_file(&file)).map_err(unreadable)?.map_or(Ok(sql), Err)
}
