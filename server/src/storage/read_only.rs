//! Reading a room's files from outside, whether or not its server is running.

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
        let format: u32 = sql.pragma_query_value(None, "user_version", |row| row.get(0))?;
        if format as usize == MIGRATIONS.len() {
            return Database::migrate(sql);
        }
        let mut copy = Connection::open_in_memory()?;
        Backup::new(&sql, &mut copy)?.step(-1)?;
        Database::migrate(copy)
    };
    let database = upgraded(open(folder)?);
    database.map(without_a_thread).map_err(|cause| explain(cause, folder, &folder.join(DATABASE)))
}

/// Nothing, if the room's first start did not get as far as storing one.
pub(crate) fn private_key_in(folder: &Path) -> Result<Option<Vec<u8>>, OpenError> {
    Ok(stored_key(&open(folder)?).unwrap_or(None))
}

fn open(folder: &Path) -> Result<Connection, OpenError> {
    let file = folder.join(DATABASE);
    // SQLite would pass over the damage in silence. A log that is being written only looks damaged.
    if has_lost_commits(folder).unwrap_or(false) && lock(folder).is_ok() {
        return Err(OpenError::DamagedLog { folder: folder.to_owned() });
    }
    let unreadable = |cause: rusqlite::Error| explain(cause.into(), folder, &file);
    let sql = Connection::open_with_flags(&file, OpenFlags::SQLITE_OPEN_READ_ONLY);
    let sql = sql.map_err(unreadable)?;
    inspect(&sql, &file, size_of_file(&file)).map_err(unreadable)?.map_or(Ok(sql), Err)
}
