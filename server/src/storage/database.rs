use std::path::Path;
use std::slice;
use std::sync::LazyLock;

use rusqlite::Connection;
use rusqlite::config::DbConfig;
use rusqlite_migration::{M, Migrations};

use super::call::{Call, Compact};
use super::checkpoint::Checkpointer;
use super::damage;
use super::damage::checker::Checker;
use super::error::{Cause, StorageError};
use super::queries::{names, report};

/// One file for each stored format, in order. A released one is never edited.
pub(super) static MIGRATIONS: LazyLock<[M; 3]> = LazyLock::new(|| {
    [
        M::up(include_str!("migrations/1.sql")),
        M::up(include_str!("migrations/2.sql")),
        M::up_with_hook(include_str!("migrations/3.sql"), |sql| {
            names::add_all(sql)?;
            Ok(report::add_all_choices(sql)?)
        }),
    ]
});

/// An open database in the current format.
pub struct Database {
    /// These two drop first, so that `sql` is the last connection, and empties the log as it closes.
    pub(super) checker: Checker,
    checkpointer: Checkpointer,
    sql: Connection,
}

impl Database {
    /// An empty one that touches no disk.
    pub fn in_memory() -> Result<Self, StorageError> {
        let open = || Self::migrate(Connection::open_in_memory()?);
        open().map_err(StorageError)
    }

    pub(super) fn migrate(mut sql: Connection) -> Result<Self, Cause> {
        sql.set_prepared_statement_cache_capacity(64);
        // Otherwise SQLite plans a query with a range afresh each time that it is given values.
        sql.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_QPSG, true)?;
        Migrations::from_slice(&*MIGRATIONS).to_latest(&mut sql)?;
        Ok(Self { checker: Checker::default(), checkpointer: Checkpointer::default(), sql })
    }

    /// Lets a test read what has been stored. The schema is no part of the public interface.
    pub fn connection(&self) -> &Connection {
        &self.sql
    }

    /// Runs `calls` in one transaction, which costs one sync however many there are.
    pub fn commit(&mut self, calls: &mut [Call]) {
        let mut run_all = |sql: &Connection| calls.iter_mut().try_for_each(|call| call.run(sql));
        let mut outcome = self.transact(&mut run_all);
        // Another program may be saving a class list. Only a transaction that starts as a write waits its turn.
        if outcome.as_ref().is_err_and(Cause::is_busy) {
            outcome = self.transact_from("BEGIN IMMEDIATE", &mut run_all);
        }
        // The write-ahead log may itself be what has taken the last of the space.
        if outcome.as_ref().is_err_and(Cause::may_be_a_full_disk) && self.empty_the_log().is_ok() {
            outcome = self.transact(&mut run_all);
        }
        match (outcome, calls) {
            (Ok(()), calls) => {
                let compactions = calls.iter_mut().filter_map(Call::downcast::<Compact>);
                for call in compactions.filter(|call| matches!(call.outcome, Ok(true))) {
                    call.outcome = self.compact().map(|()| true);
                }
            }
            (Err(cause), [call]) => call.fail(cause),
            // One table's bad save must fail no other, so each is tried again by itself.
            (Err(_), calls) => calls.iter_mut().for_each(|call| self.commit(slice::from_mut(call))),
        }
    }

    /// Has another thread start copying the write-ahead log, if that has this many pages.
    pub(super) fn copy_the_log_at(&self, pages: u64) -> rusqlite::Result<()> {
        self.checkpointer.start_at(pages, &self.sql)
    }

    /// Moves all that is in the write-ahead log into the database, and gives back its space.
    pub(super) fn empty_the_log(&self) -> rusqlite::Result<()> {
        self.checkpointer.wait();
        self.sql.pragma_update(None, "wal_checkpoint", "TRUNCATE")
    }

    /// Leaves nothing in the folder but the rows as they are now. If it fails, it is still needed.
    fn compact(&self) -> Result<(), Cause> {
        if let Some(folder) = self.sql.path().and_then(|file| Path::new(file).parent()) {
            damage::delete_kept_copies(folder)?;
        }
        self.checker.stop();
        self.checkpointer.wait();
        self.sql.execute_batch("VACUUM")?;
        if self.sql.query_one("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get(0))? {
            return Err(Cause::BeingRead);
        }
        Ok(self.sql.execute_batch("UPDATE server SET needs_compacting = 0")?)
    }

    pub(super) fn transact(
        &mut self,
        work: impl FnOnce(&Connection) -> Result<(), Cause>,
    ) -> Result<(), Cause> {
        self.transact_from("BEGIN", work)
    }

    fn transact_from(
        &mut self,
        begin: &str,
        work: impl FnOnce(&Connection) -> Result<(), Cause>,
    ) -> Result<(), Cause> {
        // rusqlite's own transactions parse these two words anew each time.
        let execute = |word| Ok(self.sql.prepare_cached(word)?.execute([]).map(drop)?);
        let outcome =
            execute(begin).and_then(|()| work(&self.sql)).and_then(|()| execute("COMMIT"));
        if !self.sql.is_autocommit() {
            execute("ROLLBACK")?;
        }
        outcome
    }
}
