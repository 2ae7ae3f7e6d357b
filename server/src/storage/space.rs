//! Keeping the write-ahead log to a small part of the room that is left on the disk.

use std::mem;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use tracing::warn;

use super::damage::wal::PAGE_BYTES;
use super::database::Database;
use crate::limits::NEARLY_FULL_DISK_MIB;

/// A commit that has to empty the log itself delays moves by three syncs. At this size, few meet that.
const MOST_PAGES: u64 = 4096;
/// A few commits' worth.
const FEWEST_PAGES: u64 = 16;
/// Copying begins at this fraction of the limit, which leaves it time to find a gap between commits.
const COPY_AT_ONE_IN: u64 = 4;
const CHECK_EVERY: Duration = Duration::from_secs(1);

/// Watches the free space from the writer's thread, since asking can wait for a network drive.
pub(super) struct SpaceMonitor {
    folder: PathBuf,
    pub(super) is_nearly_full: Arc<AtomicBool>,
    next_check: Instant,
    empties_the_log: bool,
}

impl SpaceMonitor {
    /// With `empties_the_log`, the first commit goes on into the database itself.
    pub(super) fn new(folder: PathBuf, empties_the_log: bool) -> Self {
        Self { folder, is_nearly_full: Arc::default(), next_check: Instant::now(), empties_the_log }
    }

    pub(super) fn after_commit(&mut self, database: &Database) {
        if Instant::now() >= self.next_check {
            self.next_check = Instant::now() + CHECK_EVERY;
            if let Err(cause) = self.check(database) {
                warn!(%cause, "cannot limit the write-ahead log");
            }
        }
    }

    fn check(&mut self, database: &Database) -> rusqlite::Result<()> {
        // Some network drives will not say.
        let free = fs4::available_space(&self.folder).unwrap_or(u64::MAX);
        self.is_nearly_full.store(free < NEARLY_FULL_DISK_MIB << 20, Relaxed);
        let (sql, pages) = (database.connection(), pages_in_the_log(free));
        sql.pragma_update(None, "wal_autocheckpoint", pages.cast_signed())?;
        // The file is written over in place, which is quicker, unless it is far larger than that.
        sql.pragma_update(None, "journal_size_limit", (2 * pages * PAGE_BYTES).cast_signed())?;
        if mem::take(&mut self.empties_the_log) {
            database.empty_the_log()
        } else {
            database.copy_the_log_at(pages / COPY_AT_ONE_IN)
        }
    }
}

/// Emptying the log can grow the database by as much again, so it leaves plenty of room for that.
fn pages_in_the_log(free_bytes: u64) -> u64 {
    (free_bytes / 8 / PAGE_BYTES).clamp(FEWEST_PAGES, MOST_PAGES)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_log_takes_an_eighth_of_the_free_space_and_at_most_16_mib() {
        let log_kib = |free_kib: u64| pages_in_the_log(free_kib << 10) * PAGE_BYTES / 1024;
        assert_eq!([0, 8 << 10, 1 << 30].map(log_kib), [64, 1 << 10, 16 << 10]);
    }
}
