//! New names that the room has refused, for the host to look through and allow.

use std::collections::VecDeque;
use std::sync::Arc;

use parking_lot::Mutex;
use parlor_protocol::{Name, Notice, Refusal, Text};

use super::restrictions::ActiveRestrictions;
use crate::limits::REFUSED_NAMES_KEPT;
use crate::room::lobby::directory::Lobby;
use crate::storage::StorageError;

/// It gives no name, which could be anything and may be on the projector.
const FOR_THE_HOST: &str = "Someone was turned away, since new names are off. /bans says who.";

pub(crate) struct TurnedAway {
    restrictions: Arc<ActiveRestrictions>,
    lobby: Arc<Lobby>,
    /// The latest first. They are never stored or logged.
    names: Mutex<VecDeque<(Name, Refusal)>>,
}

impl TurnedAway {
    pub(crate) fn new(restrictions: Arc<ActiveRestrictions>, lobby: Arc<Lobby>) -> Self {
        Self { restrictions, lobby, names: Mutex::default() }
    }

    pub(crate) fn note(&self, name: &Name, why: Refusal) -> Refusal {
        let is_closed = |why: &Refusal| *why == Refusal::ClosedToNewNames;
        if is_closed(&why) && !self.all().iter().any(|(_, earlier)| is_closed(earlier)) {
            self.lobby.notify_hosts(&Notice::Warning(Text::lossy(FOR_THE_HOST)));
        }
        self.unlist(|listed, _| listed.folded() == name.folded());
        let mut names = self.names.lock();
        names.truncate(REFUSED_NAMES_KEPT - 1);
        names.push_front((name.clone(), why.clone()));
        why
    }

    pub(crate) fn all(&self) -> Vec<(Name, Refusal)> {
        self.names.lock().iter().cloned().collect()
    }

    pub(crate) fn is_allowed(&self, name: &Name) -> bool {
        self.restrictions.current().allowed_names.contains(&name.folded())
    }

    pub(crate) async fn allow(&self, name: &Name) -> Result<(), StorageError> {
        self.restrictions.update(|it| _ = it.allowed_names.insert(name.folded())).await?;
        self.unlist(|listed, _| listed.folded() == name.folded());
        Ok(())
    }

    pub(crate) fn unlist(&self, goes: impl Fn(&Name, &Refusal) -> bool) {
        self.names.lock().retain(|(name, why)| !goes(name, why));
    }
}
