//! What the room does for a player with no profile, in place of what a client does with its files.

use parlor_protocol::{Name, Refusal, Secret, Token};

use super::code;
use super::secrets::hash_of;
use crate::room::lobby::directory::Lobby;
use crate::room::rng::RngSource;
use crate::storage::Store;
use crate::storage::records::account::Account;

pub(crate) struct GuestAccounts<'a> {
    pub(super) store: &'a Store,
    pub(super) lobby: &'a Lobby,
    pub(super) rng: &'a RngSource,
}

impl GuestAccounts<'_> {
    /// Who the token proves, if anyone.
    ///
    /// One whose name has been released is voided, since its holder cannot make another.
    pub(crate) async fn name_of(&self, token: &Token) -> Result<Option<Name>, Refusal> {
        let account = self.account_with(token).await?;
        if account.as_ref().is_some_and(|it| it.released) {
            self.store.forget_token(hash_of(token)).await?;
            return Ok(None);
        }
        Ok(account.map(|it| it.player.name))
    }

    pub(crate) async fn is_connected(&self, token: &Token) -> Result<bool, Refusal> {
        let account = self.account_with(token).await?;
        Ok(account.is_some_and(|it| self.lobby.client(it.player.id).is_some()))
    }

    /// The code of the token's player: what they came in with, or else a new one. One who has a PIN has none.
    pub(crate) async fn rejoin_code(
        &self,
        token: &Token,
        came_with: Option<Secret>,
    ) -> Result<Option<Secret>, Refusal> {
        let Some(Account { player, pin_hash, .. }) = self.account_with(token).await? else {
            return Ok(None);
        };
        if let Some(stored) = pin_hash {
            return Ok(came_with.filter(|given| code::verify(player.id, given, &stored).is_ok()));
        }
        let code = code::generate(&mut self.rng.fork());
        Ok(self.store.set_code(player.id, code::hash(player.id, &code)).await?.then_some(code))
    }

    /// Voids a token that ends with its session, so that it never crowds out a player's others.
    pub(crate) async fn retire(&self, token: &Token) -> Result<(), Refusal> {
        let Some(Account { player, .. }) = self.account_with(token).await? else { return Ok(()) };
        Ok(self.store.retire_token(player.id, hash_of(token)).await?)
    }

    async fn account_with(&self, token: &Token) -> Result<Option<Account>, Refusal> {
        Ok(self.store.account_with_token(hash_of(token)).await?.map(|(account, _)| account))
    }
}
