use parlor_protocol::{Misfit, Refusal};
use rusqlite::ErrorCode;

/// A call that failed. A write may have been stored all the same.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct StorageError(pub(super) Cause);

/// Kept out of [`StorageError`]'s interface, so that the libraries behind it can change.
#[derive(Debug, thiserror::Error)]
pub(super) enum Cause {
    #[error(transparent)]
    Sqlite(#[from] rusqlite::Error),
    #[error(transparent)]
    Migration(#[from] rusqlite_migration::Error),
    #[error("a stored value cannot be read: {0}")]
    Json(#[from] serde_json::Error),
    #[error("the stored events do not fit their table")]
    Misfit(#[from] Misfit),
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error("another program is reading the database")]
    BeingRead,
    #[error("storage did not answer")]
    Lost,
}

impl StorageError {
    /// Whether the fault is in what was read, and so would come again at every try.
    pub(crate) fn is_a_garbled_value(&self) -> bool {
        matches!(self.0, Cause::Json(_))
    }
}

impl Cause {
    pub(super) fn is_busy(&self) -> bool {
        matches!(self, Self::Sqlite(it) if it.sqlite_error_code() == Some(ErrorCode::DatabaseBusy))
    }

    /// A quota, or a limit on a file's size, is reported as a plain failure to write.
    pub(super) fn may_be_a_full_disk(&self) -> bool {
        let Self::Sqlite(error) = self else { return false };
        matches!(error.sqlite_error_code(), Some(ErrorCode::DiskFull | ErrorCode::SystemIoFailure))
    }
}

/// A player is told only that nothing was saved, so the cause goes to the log.
impl From<StorageError> for Refusal {
    fn from(cause: StorageError) -> Self {
        tracing::error!(%cause, "storage failed");
        Self::NotSaved
    }
}
