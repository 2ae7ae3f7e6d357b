//! Using a room's files from outside, whether or not its server is running.

use std::path::Path;
use std::sync::Arc;

use rusqlite::Connection;
use rusqlite::backup::Backup;
use rusqlite::config::DbConfig;

use super::backend::Storage;
use super::damage::checker::is_damaged;
use super::damage::{DATABASE, LOG, LogFault};
use super::database::Database;
use super::disk::{
    FAILS_THE_CHECK, OpenError, explain, inspect, is_in_use, is_up_to_date, size_of_file,
};
use super::error::Cause;
use super::memory::without_a_thread;
use super::queries::stored_key;
use super::uri::uri;

/// With this, SQLite keeps the index of the log in memory.
const UNSHARED: &str = "PRAGMA locking_mode = EXCLUSIVE;";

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
    let database = upgraded(open_to_read(folder)?);
    database.map(without_a_thread).map_err(|cause| explain(cause, folder, &folder.join(DATABASE)))
}

/// Storage for what a running server never keeps in memory. A server of an earlier release cannot share.
pub(crate) fn beside_a_server(folder: &Path) -> Result<Arc<dyn Storage>, OpenError> {
    let sql = open(folder, "mode=rw", "")?;
    if !is_up_to_date(&sql).unwrap_or(false) {
        return Err(OpenError::InUse { folder: folder.to_owned() });
    }
    let database = Database::migrate(sql);
    database.map(without_a_thread).map_err(|cause| explain(cause, folder, &folder.join(DATABASE)))
}

/// Nothing, if the room's first start did not get as far as storing one.
pub(crate) fn private_key_in(folder: &Path) -> Result<Option<Vec<u8>>, OpenError> {
    Ok(stored_key(&open_to_read(folder)?).unwrap_or(None))
}

/// Writes all that has been saved into an empty file, as of one moment.
pub(crate) fn copy_into(folder: &Path, copy: &Path) -> Result<(), OpenError> {
    let copied = open_to_read(folder)?.execute("VACUUM INTO ?1", [uri(copy, "mode=rw")]);
    copied.map(drop).map_err(|cause| explain(cause.into(), folder, &folder.join(DATABASE)))
}

/// Reads the whole of a database, however large.
pub(crate) fn check(folder: &Path) -> Result<(), OpenError> {
    match is_damaged(&open_to_read(folder)?) {
        Ok(false) => Ok(()),
        _ => Err(OpenError::Damaged { file: folder.join(DATABASE), cause: FAILS_THE_CHECK.into() }),
    }
}

/// SQLite keeps a file beside a database to share it, even only to read. Where it cannot make one,
/// as on a full or read-only disk, no server is writing either, so it is told to do without.
fn open_to_read(folder: &Path) -> Result<Connection, OpenError> {
    match open(folder, "mode=ro", "") {
        Err(OpenError::Unwritable { .. }) if !is_in_use(folder) => {
            let unlocked = if cfg!(windows) { "win32-none" } else { "unix-none" };
            match size_of_file(&folder.join(LOG)) {
                0 => open(folder, "immutable=1", ""),
                _ => open(folder, &format!("mode=ro&vfs={unlocked}"), UNSHARED),
            }
        }
        opened => opened,
    }
}

fn open(folder: &Path, options: &str, setup: &str) -> Result<Connection, OpenError> {
    // SQLite would pass over either fault in silence. A log that is being written only looks damaged.
    match LogFault::find_in(folder).unwrap_or(None).filter(|_| !is_in_use(folder)) {
        Some(LogFault::LostCommits) => return Err(OpenError::DamagedLog { folder: folder.into() }),
        Some(LogFault::Foreign) => return Err(OpenError::ForeignLog { folder: folder.into() }),
        None => {}
    }
    let file = folder.join(DATABASE);
    let inspected = || {
        let sql = Connection::open(uri(&file, options))?;
        sql.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
        sql.execute_batch(&format!("{setup} PRAGMA temp_store = MEMORY;"))?;
        Ok(inspect(&sql, &file, size_of_file(&file))?.map_or(Ok(sql), Err))
    };
    inspected().map_err(|cause| explain(cause, folder, &file))?
}
