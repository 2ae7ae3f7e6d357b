//! Copying the write-ahead log into the database on another thread, while commits go on.
//!
//! SQLite starts the log afresh only if all of it has been copied, so this has to end in a gap
//! between commits. If there is none, the commit that fills the log finishes the job itself.

use std::path::PathBuf;
use std::thread::{self, JoinHandle};

use parking_lot::Mutex;
use rusqlite::config::DbConfig;
use rusqlite::{Connection, OpenFlags};
use tracing::debug;

/// Each has less to copy than the one before.
const PASSES: usize = 4;

/// At most one checkpoint under way. A drop waits for it.
#[derive(Default)]
pub(super) struct Checkpointer(Mutex<Option<JoinHandle<()>>>);

impl Checkpointer {
    /// Starts one if the log of `sql` has this many pages, and some of them are yet to be copied.
    pub(super) fn start_at(&self, pages: u64, sql: &Connection) -> rusqlite::Result<()> {
        let mut running = self.0.lock();
        let (in_the_log, copied) = checkpoint(sql, "NOOP")?;
        let is_due = in_the_log >= pages.cast_signed() && copied < in_the_log;
        if is_due
            && running.as_ref().is_none_or(JoinHandle::is_finished)
            && let Some(file) = sql.path().map(PathBuf::from)
        {
            // If it fails, or cannot start, the log is whole and the commit that fills it tries.
            let copy =
                || copy_the_log(file).unwrap_or_else(|cause| debug!(%cause, "no checkpoint"));
            *running = thread::Builder::new().name("checkpoint".into()).spawn(copy).ok();
        }
        Ok(())
    }

    /// SQLite refuses a second checkpoint while one is under way.
    pub(super) fn wait(&self) {
        // A panic on that thread has been printed already.
        let _ = self.0.lock().take().map(JoinHandle::join);
    }
}

impl Drop for Checkpointer {
    fn drop(&mut self) {
        self.wait();
    }
}

fn copy_the_log(file: PathBuf) -> rusqlite::Result<()> {
    let sql = Connection::open_with_flags(file, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
    sql.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
    sql.execute_batch("PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;")?;
    for _ in 0..PASSES {
        checkpoint(&sql, "PASSIVE")?;
        let (in_the_log, copied) = checkpoint(&sql, "NOOP")?;
        // The log is short again, if a commit has started it afresh.
        if copied == in_the_log || copied == 0 {
            break;
        }
    }
    Ok(())
}

/// Gives the pages in the log, and how many of them are in the database too.
fn checkpoint(sql: &Connection, mode: &str) -> rusqlite::Result<(i64, i64)> {
    let pragma = format!("PRAGMA wal_checkpoint({mode})");
    sql.query_one(&pragma, [], |row| Ok((row.get(1)?, row.get(2)?)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_log_is_copied_by_another_thread_and_the_next_commit_starts_it_afresh() {
        let folder = tempfile::tempdir().unwrap();
        let sql = Connection::open(folder.path().join("test.db")).unwrap();
        sql.execute_batch(
            "PRAGMA journal_mode = WAL; CREATE TABLE t (it); INSERT INTO t VALUES (randomblob(400000))",
        )
        .unwrap();
        let (checkpointer, pages) = (Checkpointer::default(), || checkpoint(&sql, "NOOP").unwrap());
        let (long, _) = pages();
        for (due_at, copied) in [(long + 1, 0), (long, long)] {
            checkpointer.start_at(due_at.cast_unsigned(), &sql).unwrap();
            checkpointer.wait();
            assert_eq!(pages(), (long, copied));
        }
        sql.execute("INSERT INTO t VALUES (1)", []).unwrap();
        assert!(pages().0 < 5 && long > 90);
        assert_eq!(
            sql.query_one("SELECT sum(length(it)) FROM t", [], |row| row.get(0)),
            Ok(400_001)
        );
    }
}
