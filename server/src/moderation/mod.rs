//! Keeping order: what the host has restricted, and how chat is held to it.

mod chat;
mod orders;
mod status;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub(crate) use chat::{ChatLog, check_chat};
pub(crate) use orders::obey;

use crate::storage::records::restrictions::Restrictions;

/// The restrictions in force, which are the ones last saved.
#[derive(Debug)]
pub(crate) struct Policy {
    in_force: Mutex<Restrictions>,
    /// Held while a change is saved, so that two of the host's windows cannot undo each other.
    changing: tokio::sync::Mutex<()>,
}

impl Policy {
    pub(crate) fn new(saved: Restrictions) -> Self {
        Self { in_force: Mutex::new(saved), changing: tokio::sync::Mutex::new(()) }
    }

    pub(crate) fn in_force(&self) -> MutexGuard<'_, Restrictions> {
        self.in_force.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
