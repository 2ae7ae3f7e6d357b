use std::fs::{File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};

use rusqlite::config::DbConfig;
use rusqlite::{Connection, ErrorCode};

use super::backend::Storage;
use super::call::Call;
use super::damage::checker::is_damaged;
use super::damage::stamp::Stamper;
use super::damage::wal::PAGE_BYTES;
use super::damage::{DATABASE, Damage, LOG};
use super::database::{Database, MIGRATIONS};
use super::error::Cause;
use super::private_file::open_private;
use super::space::SpaceMonitor;
use super::writer::Writer;

pub(super) const FAILS_THE_CHECK: &str = "it fails SQLite's check";
const LOCK: &str = "lock";
const APPLICATION_ID: i32 = i32::from_be_bytes(*b"PRLR");
/// A commit touches few pages, and the operating system caches the others.
const PAGES_CACHED: u32 = 128;
/// Reading a whole file would make start-up grow with history, so a larger one is read in the background.
const CHECKED_IN_FULL_UP_TO: u64 = 4 << 20;

/// Opens the database in `folder`, creating both on first use. It is locked until dropped.
pub fn on_disk(folder: &Path) -> Result<Arc<dyn Storage>, OpenError> {
    let unwritable = |cause| OpenError::Unwritable { folder: folder.to_owned(), cause };
    let lock = lock(folder)?;
    let file = folder.join(DATABASE);
    let size = size_of_file(&file);
    if is_cut_short(size, size_of_file(&folder.join(LOG))) {
        return Err(OpenError::Damaged { file, cause: "it is cut short".to_owned() });
    }
    let damage = Damage::find_in(folder).map_err(unwritable)?;
    open_private(&file).map_err(unwritable)?;
    let (database, is_upgraded) =
        open(&file, size).unwrap_or_else(|cause| Err(explain(cause, folder, &file)))?;
    let losses = damage.map(|it| it.describe(database.connection())).unwrap_or_default();

    let found = (size > CHECKED_IN_FULL_UP_TO).then(|| database.checker.start(&file));

    // A new room's key should outlast any damage to its log, and damage should be found only once.
    let space = SpaceMonitor::new(folder.to_owned(), is_upgraded || !losses.is_empty());
    let is_nearly_full = Arc::clone(&space.is_nearly_full);
    let writer = Writer::start(database, space, Stamper::new(folder)).map_err(unwritable)?;
    Ok(Arc::new(Disk { writer, losses, found, is_nearly_full, _lock: lock }))
}

/// Keeps every server out of `folder` until the result is dropped.
pub(crate) fn lock(folder: &Path) -> Result<File, OpenError> {
    let unwritable = |cause| OpenError::Unwritable { folder: folder.to_owned(), cause };
    let lock = open_private(&folder.join(LOCK)).map_err(unwritable)?;
    match lock.try_lock() {
        Ok(()) => Ok(lock),
        Err(TryLockError::WouldBlock) => Err(OpenError::InUse { folder: folder.to_owned() }),
        Err(TryLockError::Error(cause)) => Err(unwritable(cause)),
    }
}

/// Whether a server is running on `folder`. It writes nothing, so it works on any disk.
pub(crate) fn is_in_use(folder: &Path) -> bool {
    is_locked(&folder.join(LOCK))
}

pub(crate) fn is_locked(file: &Path) -> bool {
    File::open(file).is_ok_and(|it| matches!(it.try_lock_shared(), Err(TryLockError::WouldBlock)))
}

/// Why a data folder cannot be used. No file in it has been changed.
#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error("Another server is using {}. Stop it with parlor stop, or give this one its own folder with --data.", folder.display())]
    InUse { folder: PathBuf },
    #[error("Cannot write to {} ({cause}). Check its permissions and free space, or choose another folder with --data.", folder.display())]
    Unwritable { folder: PathBuf, cause: io::Error },
    #[error("{} is damaged, or is not Parlor's ({cause}). Restore a backup, or move its folder away to start afresh.", file.display())]
    Damaged { file: PathBuf, cause: String },
    #[error("{} is from a newer Parlor (format {found}; this one reads up to {}). Upgrade Parlor, or choose another folder with --data.", file.display(), MIGRATIONS.len())]
    Newer { file: PathBuf, found: u32 },
    #[error("The latest saves in {} are damaged. Host that room once: it keeps a copy, and says what is lost.", folder.display())]
    DamagedLog { folder: PathBuf },
    #[error("parlor.db in {} was replaced by another copy, and the log beside it belongs to the one before. Host that room once: it sets the log aside.", folder.display())]
    ForeignLog { folder: PathBuf },
}

/// The fields drop in order: the writer finishes, and then the lock goes.
struct Disk {
    writer: Writer,
    losses: Vec<String>,
    /// What the check in the background has found, if there is one.
    found: Option<Arc<OnceLock<String>>>,
    is_nearly_full: Arc<AtomicBool>,
    _lock: File,
}

impl Storage for Disk {
    fn submit(&self, call: Call) {
        self.writer.submit(call);
    }

    fn lasts(&self) -> bool {
        true
    }

    fn losses(&self) -> &[String] {
        &self.losses
    }

    fn damage(&self) -> Option<&str> {
        self.found.as_ref()?.get().map(String::as_str)
    }

    fn is_nearly_full(&self) -> bool {
        self.is_nearly_full.load(Relaxed)
    }
}

pub(super) fn size_of_file(file: &Path) -> u64 {
    file.metadata().map_or(0, |file| file.len())
}

/// SQLite would pad a partial page with zeros, and would delete a log that has no database.
fn is_cut_short(database: u64, log: u64) -> bool {
    match log {
        0 => !database.is_multiple_of(PAGE_BYTES),
        // A crash can leave part of a page, but then the log holds the whole of it.
        _ => database < PAGE_BYTES,
    }
}

/// Looks before it writes, so that a file which is refused is left as it was.
/// It also says whether the file was new, or of an earlier format.
fn open(file: &Path, size: u64) -> Result<Result<(Database, bool), OpenError>, Cause> {
    let sql = Connection::open(file)?;
    sql.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
    if let Some(refusal) = inspect(&sql, file, size)? {
        return Ok(Err(refusal));
    }
    sql.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false)?;
    // With WAL, only FULL keeps a commit through a power cut, and macOS needs `fullfsync` too.
    sql.execute_batch(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;
         PRAGMA temp_store = MEMORY;",
    )?;
    sql.pragma_update(None, "cache_size", PAGES_CACHED)?;
    let is_upgraded = !is_up_to_date(&sql)?;
    Ok(Ok((Database::migrate(sql)?, is_upgraded)))
}

pub(super) fn is_up_to_date(sql: &Connection) -> rusqlite::Result<bool> {
    sql.pragma_query_value(None, "user_version", |row| {
        Ok(row.get::<_, u32>(0)? as usize == MIGRATIONS.len())
    })
}

pub(super) fn inspect(
    sql: &Connection,
    file: &Path,
    size: u64,
) -> rusqlite::Result<Option<OpenError>> {
    let damaged =
        |cause: &str| Some(OpenError::Damaged { file: file.to_owned(), cause: cause.to_owned() });
    let owner: i32 = sql.pragma_query_value(None, "application_id", |row| row.get(0))?;
    let found: u32 = sql.pragma_query_value(None, "user_version", |row| row.get(0))?;
    let is_blank =
        sql.query_one("SELECT count(*) = 0 FROM sqlite_schema", [], |row| row.get::<_, bool>(0))?;
    if owner != APPLICATION_ID && !(is_blank && owner == 0 && found == 0) {
        return Ok(damaged("it is another program's database"));
    }
    if found as usize > MIGRATIONS.len() {
        return Ok(Some(OpenError::Newer { file: file.to_owned(), found }));
    }
    if size <= CHECKED_IN_FULL_UP_TO && is_damaged(sql)? {
        return Ok(damaged(FAILS_THE_CHECK));
    }
    Ok(None)
}

pub(super) fn explain(cause: Cause, folder: &Path, file: &Path) -> OpenError {
    let code = match &cause {
        Cause::Sqlite(err)
        | Cause::Migration(rusqlite_migration::Error::RusqliteError { err, .. }) => {
            err.sqlite_error_code()
        }
        _ => None,
    };
    match code {
        Some(
            ErrorCode::ReadOnly
            | ErrorCode::CannotOpen
            | ErrorCode::DiskFull
            | ErrorCode::SystemIoFailure,
        ) => OpenError::Unwritable { folder: folder.to_owned(), cause: io::Error::other(cause) },
        Some(ErrorCode::DatabaseBusy) => OpenError::InUse { folder: folder.to_owned() },
        _ => OpenError::Damaged { file: file.to_owned(), cause: cause.to_string() },
    }
}
