use parking_lot::{Mutex, MutexGuard};

use crate::storage::records::restrictions::Restrictions;
use crate::storage::{StorageError, Store};

/// The host's restrictions that are in force, which are the ones last saved.
pub(crate) struct ActiveRestrictions {
    store: Store,
    current: Mutex<Restrictions>,
    /// Held while a change is saved, so that two of the host's windows cannot undo each other.
    write_lock: tokio::sync::Mutex<()>,
}

impl ActiveRestrictions {
    pub(crate) fn new(saved: Restrictions, store: Store) -> Self {
        Self { store, current: Mutex::new(saved), write_lock: tokio::sync::Mutex::new(()) }
    }

    pub(crate) fn current(&self) -> MutexGuard<'_, Restrictions> {
        self.current.lock()
    }

    pub(crate) fn takes_new_names(&self) -> bool {
        !self.current().no_new_names
    }

    /// For after storage has changed them by itself.
    pub(crate) async fn reload(&self) -> Result<(), StorageError> {
        let _writing = self.write_lock.lock().await;
        let saved = self.store.restrictions().await?;
        *self.current() = saved;
        Ok(())
    }

    /// Edits a copy, which comes into force once it is saved.
    pub(crate) async fn update(
        &self,
        edit: impl FnOnce(&mut Restrictions),
    ) -> Result<(), StorageError> {
        let _writing = self.write_lock.lock().await;
        let mut edited = self.current().clone();
        edit(&mut edited);
        self.store.set_restrictions(edited.clone()).await?;
        *self.current() = edited;
        Ok(())
    }
}
