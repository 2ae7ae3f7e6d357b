//! Where a server keeps its players and tables: SQLite, on disk or in memory.
//!
//! The server hands each [`Call`] to a [`Storage`], which decides when and where to run it on its
//! [`Database`]. A test's own `Storage` can delay or lose any call, before or after it commits.

mod call;
mod database;
mod disk;
mod history;
mod moderation;
mod players;
mod rounds;
mod standings;
mod tables;

use std::sync::{Arc, Mutex, PoisonError};

pub use call::Call;
pub(crate) use call::Store;
pub use database::Database;
pub use disk::{OpenError, on_disk};
pub(crate) use moderation::Mark;
pub(crate) use players::{Account, Key};
pub(crate) use tables::Save;

/// Runs the server's calls on a database.
pub trait Storage: Send + Sync + 'static {
    /// Sees that `call` is committed and then reported. This must not wait for a disk.
    fn submit(&self, call: Call);

    /// Whether what is committed outlasts the process, so that players can be promised as much.
    fn lasts(&self) -> bool {
        true
    }
}

/// Storage that touches no disk, and is gone when the server stops.
pub fn in_memory() -> Result<Arc<dyn Storage>, StorageError> {
    Ok(Arc::new(InMemory(Mutex::new(Database::in_memory()?))))
}

struct InMemory(Mutex<Database>);

impl Storage for InMemory {
    fn submit(&self, call: Call) {
        let mut calls = [call];
        self.0.lock().unwrap_or_else(PoisonError::into_inner).commit(&mut calls);
        calls.into_iter().for_each(Call::report);
    }

    fn lasts(&self) -> bool {
        false
    }
}

/// A call that failed. A write may have been stored all the same.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct StorageError(Cause);

#[derive(Debug, thiserror::Error)]
enum Cause {
    #[error(transparent)]
    Sqlite(#[from] rusqlite::Error),
    #[error(transparent)]
    Migration(#[from] rusqlite_migration::Error),
    #[error("a stored value cannot be read: {0}")]
    Json(#[from] serde_json::Error),
    #[error("the stored events do not fit their table")]
    Misfit(#[from] parlor_protocol::Misfit),
    #[error("storage did not answer")]
    Lost,
}

impl From<StorageError> for parlor_protocol::Refusal {
    fn from(cause: StorageError) -> Self {
        tracing::error!(%cause, "storage failed");
        Self::NotSaved
    }
}
