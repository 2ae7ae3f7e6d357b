//! Where a server keeps its players and tables: SQLite, on disk or in memory.
//!
//! The server hands each `Call` to a [`Storage`], which decides when and where to run it on its
//! `Database`. A test's own `Storage` can delay or lose any call, before or after it commits.

mod call;
mod database;
mod disk;
mod history;
mod memory;
mod moderation;
mod players;
mod rounds;
mod standings;
mod steps;
mod tables;
mod tournaments;
mod writer;

#[doc(hidden)]
pub use call::Call;
pub(crate) use call::Store;
#[doc(hidden)]
pub use database::Database;
pub use disk::{OpenError, on_disk};
pub use memory::in_memory;
pub(crate) use moderation::Mark;
pub(crate) use players::{Account, Key};
pub(crate) use tables::Save;

/// Runs the server's calls on a database. Get one from [`on_disk`] or [`in_memory`].
///
/// Its methods are hidden, and may change: only Parlor's own tests implement it.
pub trait Storage: Send + Sync + 'static {
    /// Sees that `call` is committed and then reported. This must not wait for a disk.
    #[doc(hidden)]
    fn submit(&self, call: Call);

    /// Whether what is committed outlasts the process, so that players can be promised as much.
    #[doc(hidden)]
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
