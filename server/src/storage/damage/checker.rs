//! Checking a large database on another thread, so that start-up does not grow with its history.

use std::path::Path;
use std::sync::{Arc, OnceLock};
use std::thread::{self, JoinHandle};

use parking_lot::Mutex;
use rusqlite::{Connection, ErrorCode, InterruptHandle, OpenFlags};

/// At most one check under way. A drop ends it.
#[derive(Default)]
pub(in crate::storage) struct Checker(Mutex<Option<(JoinHandle<()>, InterruptHandle)>>);

impl Checker {
    /// The result is set if damage is found.
    pub(in crate::storage) fn start(&self, file: &Path) -> Arc<OnceLock<String>> {
        let found = Arc::new(OnceLock::new());
        if let Ok(sql) = Connection::open_with_flags(file, OpenFlags::SQLITE_OPEN_READ_ONLY) {
            let (interrupt, report) = (sql.get_interrupt_handle(), Arc::clone(&found));
            let words = format!(
                "{} is damaged, so some games or results cannot be read. Stop the room, and restore a backup with parlor restore.",
                file.display()
            );
            let check = move || {
                if is_damaged(&sql).unwrap_or(false) {
                    report.get_or_init(|| words);
                }
            };
            let thread = thread::Builder::new().name("check".into()).spawn(check);
            *self.0.lock() = thread.ok().map(|thread| (thread, interrupt));
        }
        found
    }

    /// While it reads, the write-ahead log cannot be emptied.
    pub(in crate::storage) fn stop(&self) {
        if let Some((thread, interrupt)) = self.0.lock().take() {
            // An interrupt that comes before the statement has begun does nothing.
            while !thread.is_finished() {
                interrupt.interrupt();
                thread::yield_now();
            }
        }
    }
}

impl Drop for Checker {
    fn drop(&mut self) {
        self.stop();
    }
}

/// Reads the whole database.
pub(in crate::storage) fn is_damaged(sql: &Connection) -> rusqlite::Result<bool> {
    match sql.query_row("PRAGMA quick_check(1)", [], |row| row.get::<_, String>(0)) {
        Err(cause) if cause.sqlite_error_code() == Some(ErrorCode::DatabaseCorrupt) => Ok(true),
        verdict => Ok(verdict? != "ok"),
    }
}
