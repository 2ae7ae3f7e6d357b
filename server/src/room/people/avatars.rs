//! The faces that players have chosen: saving them, and keeping everyone told.

use std::sync::Arc;

use parking_lot::Mutex;
use parlor_protocol::{Avatar, Avatars, Notice, PlayerId, Refusal, Text};
use tokio::time::Instant;

use crate::limits::{AVATAR_CHANGES, AVATARS_KEPT};
use crate::room::lobby::client_handle::ClientHandle;
use crate::room::lobby::directory::Lobby;
use crate::room::time::rate_limit::KeyedRateLimiter;
use crate::storage::Store;

pub(crate) struct ChosenAvatars {
    store: Store,
    lobby: Arc<Lobby>,
    /// Held while anyone is told, so that someone who arrives just then is not told out of order.
    chosen: Mutex<Avatars>,
    changes: Mutex<KeyedRateLimiter<PlayerId>>,
}

impl ChosenAvatars {
    pub(crate) fn new(saved: Avatars, store: Store, lobby: Arc<Lobby>) -> Self {
        let changes = Mutex::new(KeyedRateLimiter::new(AVATAR_CHANGES));
        Self { store, lobby, chosen: Mutex::new(saved), changes }
    }

    pub(crate) fn all(&self) -> Vec<(PlayerId, Avatar)> {
        Vec::from_iter(self.chosen.lock().0.clone())
    }

    pub(crate) fn greet(&self, client: &ClientHandle) {
        let chosen = self.chosen.lock();
        if !chosen.0.is_empty() {
            client.notify(Notice::Avatars(Vec::from_iter(chosen.0.clone())));
        }
    }

    pub(crate) async fn choose(
        &self,
        player: PlayerId,
        avatar: Avatar,
    ) -> Result<Vec<Text>, Refusal> {
        if !self.changes.lock().try_spend(player, Instant::now()) {
            return Err(Refusal::ChangesAvatarTooFast);
        }
        self.store.set_avatar(player, avatar).await?;
        let Avatars(chosen) = &mut *self.chosen.lock();
        if chosen.insert(player, avatar).is_none() && chosen.len() > AVATARS_KEPT {
            chosen.pop_first();
        }
        self.lobby.notify_all(&Notice::Avatars(vec![(player, avatar)]));
        Ok(vec![Text::lossy(&format!("Your face is now the {avatar}."))])
    }

    /// For someone who has been erased from storage. Screens go back to the one that their id gives.
    pub(crate) fn forget(&self, player: PlayerId) {
        let mut chosen = self.chosen.lock();
        if chosen.0.remove(&player).is_some() {
            self.lobby.notify_all(&Notice::Avatars(vec![(player, chosen.of(player))]));
        }
    }
}
