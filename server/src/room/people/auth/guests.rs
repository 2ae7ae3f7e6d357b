//! What the room does for a player with no profile, in place of what a client does with its files.

use parlor_protocol::{Name, Refusal, Token};

use super::secrets::hash_of;
use crate::room::lobby::directory::Lobby;
use crate::room::people::restrictions::ActiveRestrictions;
use crate::storage::Store;

pub(crate) struct GuestAccounts<'a> {
    pub(super) store: &'a Store,
    pub(super) lobby: &'a Lobby,
    pub(super) restrictions: &'a ActiveRestrictions,
}

impl GuestAccounts<'_> {
    /// Who the token proves, if anyone.
    ///
    /// One that no longer opens its name is deleted, since its holder cannot make another.
    pub(crate) async fn name_of(&self, token: &Token) -> Result<Option<Name>, Refusal> {
        let Some(known) = self.store.known_token(hash_of(token)).await? else { return Ok(None) };
        let player = known.account.player;
        if !known.is_void && !known.account.released {
            return Ok(Some(player.name));
        }
        self.store.retire_token(player.id, hash_of(token), false).await?;
        if known.is_void { Err(Refusal::Moved) } else { Ok(None) }
    }

    /// Deletes a token that ends with its session.
    pub(crate) async fn retire(&self, token: &Token) -> Result<(), Refusal> {
        let Some(known) = self.store.known_token(hash_of(token)).await? else { return Ok(()) };
        let player = known.account.player.id;
        let may_free = self.lobby.table_of(player).is_none() && self.restrictions.takes_new_names();
        Ok(self.store.retire_token(player, hash_of(token), may_free).await?)
    }
}
