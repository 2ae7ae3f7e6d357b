use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use rusqlite::Connection;

use super::backend::Storage;
use super::call::{Call, Completion, Job};
use super::error::{Cause, StorageError};

/// The server's way to a [`Storage`]. Clones share it.
///
/// Each thing that it can read or write is a method, in the file for its subject under `queries`.
#[derive(Clone)]
pub(crate) struct Store {
    storage: Arc<dyn Storage>,
    has_failed: Arc<AtomicBool>,
}

impl Store {
    pub(crate) fn new(storage: Arc<dyn Storage>) -> Self {
        Self { storage, has_failed: Arc::default() }
    }

    /// Whether what is saved outlasts the process.
    pub(crate) fn is_durable(&self) -> bool {
        self.storage.lasts()
    }

    pub(crate) fn losses(&self) -> &[String] {
        self.storage.losses()
    }

    pub(crate) fn damage(&self) -> Option<&str> {
        self.storage.damage()
    }

    pub(crate) fn is_nearly_full(&self) -> bool {
        self.storage.is_nearly_full()
    }

    pub(crate) fn note_failure(&self) {
        self.has_failed.store(true, Relaxed);
    }

    /// Whether anything has failed since this was last asked.
    pub(crate) fn take_failure(&self) -> bool {
        self.has_failed.swap(false, Relaxed)
    }

    /// Runs `query` in a transaction. It may be rolled back and run again, so it must be `Fn`.
    pub(super) async fn call<T: Send + 'static>(
        &self,
        query: impl Fn(&Connection) -> Result<T, Cause> + Send + 'static,
    ) -> Result<T, StorageError> {
        self.submit(query).await.inspect_err(|_| self.note_failure())
    }

    /// Hands `job` over at once, whether or not its completion is awaited.
    pub(super) fn submit<J: Job>(&self, job: J) -> Completion<J::Output> {
        let (call, completion) = Call::new(job);
        self.storage.submit(call);
        completion
    }
}
