use std::sync::Arc;

use rusqlite::Connection;

use super::backend::Storage;
use super::call::{Call, Completion, Job};
use super::error::{Cause, StorageError};

/// The server's way to a [`Storage`]. Clones share it.
///
/// Each thing that it can read or write is a method, in the file for its subject under `queries`.
#[derive(Clone)]
pub(crate) struct Store(Arc<dyn Storage>);

impl Store {
    pub(crate) fn new(storage: Arc<dyn Storage>) -> Self {
        Self(storage)
    }

    /// Whether what is saved outlasts the process.
    pub(crate) fn is_durable(&self) -> bool {
        self.0.lasts()
    }

    pub(crate) fn losses(&self) -> &[String] {
        self.0.losses()
    }

    pub(crate) fn is_nearly_full(&self) -> bool {
        self.0.is_nearly_full()
    }

    /// Runs `query` in a transaction. It may be rolled back and run again, so it must be `Fn`.
    pub(super) async fn call<T: Send + 'static>(
        &self,
        query: impl Fn(&Connection) -> Result<T, Cause> + Send + 'static,
    ) -> Result<T, StorageError> {
        self.submit(query).await
    }

    /// Hands `job` over at once, whether or not its completion is awaited.
    pub(super) fn submit<J: Job>(&self, job: J) -> Completion<J::Output> {
        let (call, completion) = Call::new(job);
        self.0.submit(call);
        completion
    }
}
