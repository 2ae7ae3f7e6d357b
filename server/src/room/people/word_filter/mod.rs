//! The word filter on names and chat, and the host's say in it.

mod words;

use std::collections::VecDeque;
use std::sync::Arc;

use parking_lot::Mutex;
use parlor_protocol::{Name, Refusal, Text};

use super::restrictions::ActiveRestrictions;
use crate::limits::REFUSED_NAMES_KEPT;
use crate::storage::StorageError;

pub(crate) struct WordFilter {
    restrictions: Arc<ActiveRestrictions>,
    /// What holds until the host has switched it.
    is_on_at_first: bool,
    /// The latest first, for the host to allow. They are never stored or logged.
    refused: Mutex<VecDeque<Name>>,
}

impl WordFilter {
    pub(crate) fn new(restrictions: Arc<ActiveRestrictions>, is_on_at_first: bool) -> Self {
        Self { restrictions, is_on_at_first, refused: Mutex::default() }
    }

    pub(crate) fn is_on(&self) -> bool {
        self.restrictions.current().word_filter.unwrap_or(self.is_on_at_first)
    }

    pub(crate) async fn switch(&self, is_on: bool) -> Result<(), StorageError> {
        self.restrictions.update(|it| it.word_filter = Some(is_on)).await
    }

    pub(crate) fn check_name(&self, name: &Name) -> Result<(), Refusal> {
        let is_allowed = || self.restrictions.current().allowed_names.contains(&name.folded());
        if !self.is_on() || is_allowed() || !words::is_a_rude_name(name) {
            return Ok(());
        }
        self.unlist(name);
        let mut refused = self.refused.lock();
        refused.truncate(REFUSED_NAMES_KEPT - 1);
        refused.push_front(name.clone());
        Err(Refusal::RudeName)
    }

    /// Someone whose name the host has allowed can be called by it.
    pub(crate) fn check_chat(&self, line: &Text) -> Result<(), Refusal> {
        let is_rude = self.is_on()
            && words::is_a_rude_line(line.as_str(), &self.restrictions.current().allowed_names);
        if is_rude { Err(Refusal::RudeChat) } else { Ok(()) }
    }

    pub(crate) fn refused_names(&self) -> Vec<Name> {
        self.refused.lock().iter().cloned().collect()
    }

    /// With `false` the name is treated as any other again, and nothing is kept of it.
    pub(crate) async fn allow(&self, name: &Name, is_allowed: bool) -> Result<(), StorageError> {
        self.unlist(name);
        let folded = name.folded();
        let change = self.restrictions.update(|it| match is_allowed {
            true => _ = it.allowed_names.insert(folded),
            false => _ = it.allowed_names.remove(&folded),
        });
        change.await
    }

    fn unlist(&self, name: &Name) {
        self.refused.lock().retain(|refused| refused.folded() != name.folded());
    }
}
