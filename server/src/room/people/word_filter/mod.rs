//! The word filter on names and chat, and the host's say in it.

mod lists;
mod words;

use std::iter::empty;
use std::sync::Arc;

use parlor_protocol::{Name, Refusal, Text};
use words::is_rude;

use super::restrictions::ActiveRestrictions;
use crate::storage::records::student::Words;
use crate::storage::{StorageError, Store};

/// The class list is read only for what would otherwise be stopped.
pub(crate) struct WordFilter {
    store: Store,
    restrictions: Arc<ActiveRestrictions>,
    /// What holds until the host has switched it.
    is_on_at_first: bool,
}

impl WordFilter {
    pub(crate) fn new(
        store: Store,
        restrictions: Arc<ActiveRestrictions>,
        is_on_at_first: bool,
    ) -> Self {
        Self { store, restrictions, is_on_at_first }
    }

    pub(crate) fn is_on(&self) -> bool {
        self.restrictions.current().word_filter.unwrap_or(self.is_on_at_first)
    }

    pub(crate) async fn switch(&self, is_on: bool) -> Result<(), StorageError> {
        self.restrictions.update(|it| it.word_filter = Some(is_on)).await
    }

    pub(crate) async fn stops_name(&self, name: &Name) -> Result<bool, StorageError> {
        if !self.is_on() || !is_rude(&String::from_iter(name.visible()), empty()) {
            return Ok(false);
        }
        let typed = Words::of(name.as_str());
        Ok(self.store.class_list().await?.iter().all(|it| it.student.fit(&typed).is_none()))
    }

    /// Someone who is on the class list, or whose name the host has allowed, can be called by it.
    pub(crate) async fn check_chat(&self, line: &Text) -> Result<(), Refusal> {
        let line = String::from_iter(line.visible());
        if !self.is_on() || !is_rude(&line, empty()) {
            return Ok(());
        }
        let (class, allowed) =
            (self.store.class_list().await?, self.restrictions.current().allowed_names.clone());
        let names = class.iter().map(|it| it.student.name.as_str());
        match is_rude(&line, names.chain(allowed.iter().map(String::as_str))) {
            true => Err(Refusal::RudeChat),
            false => Ok(()),
        }
    }
}
