//! Who gets in, under what name, and how fast they may try.

mod code;
mod guests;
mod names;
mod pin;
mod rate_limits;
mod secrets;

use std::net::IpAddr;
use std::sync::Arc;

use parlor_protocol::{Entry, Name, PlayerId, Refusal, Secret, Token};
use pin::PinHasher;
use rand::RngExt;
use rate_limits::{Challenge, Guess, GuessLimit, NewNameLimit};
use secrets::hash_of;

use super::restrictions::ActiveRestrictions;
use super::word_filter::WordFilter;
use crate::room::lobby::client_handle::ClientHandle;
use crate::room::lobby::directory::Lobby;
use crate::room::lobby::peer::Peer;
use crate::room::rng::RngSource;
use crate::storage::Store;
use crate::storage::records::account::{Account, Credential};
use crate::storage::records::name_keys::NameKeys;

pub(crate) use guests::GuestAccounts;
pub(crate) use names::is_reserved;
pub(crate) use secrets::Secrets;

pub(crate) struct Auth {
    secrets: Secrets,
    store: Store,
    lobby: Arc<Lobby>,
    restrictions: Arc<ActiveRestrictions>,
    filter: Arc<WordFilter>,
    is_a_class: bool,
    rng: RngSource,
    guesses: GuessLimit,
    new_names: NewNameLimit,
    pins: PinHasher,
}

impl Auth {
    pub(crate) fn new(
        secrets: Secrets,
        store: Store,
        lobby: Arc<Lobby>,
        restrictions: Arc<ActiveRestrictions>,
        filter: Arc<WordFilter>,
        is_a_class: bool,
        rng: RngSource,
    ) -> Self {
        let (guesses, new_names, pins) =
            (GuessLimit::new(), NewNameLimit::new(), PinHasher::default());
        Self {
            secrets,
            store,
            lobby,
            restrictions,
            filter,
            is_a_class,
            rng,
            guesses,
            new_names,
            pins,
        }
    }

    pub(crate) fn has_password(&self) -> bool {
        self.secrets.password.is_some()
    }

    /// Decides who an entry is, making a new player if it claims a free name.
    pub(crate) async fn admit(&self, entry: Entry, peer: Peer) -> Result<ClientHandle, Refusal> {
        // The role comes from the key alone, and never from a name or an address.
        let is_host = match entry.host_key {
            Some(key) if self.secrets.is_host_key(key) && peer.is_private => true,
            Some(_) => return Err(Refusal::WrongHostKey),
            None => self.check_peer(peer).map(|()| false)?,
        };
        let (run, reconnecting) = (entry.run, entry.reconnecting);
        let credential = self.secrets.credential_for(&entry.token);
        let account = self.identify(entry, credential, peer, is_host).await?;
        if account.banned && !is_host {
            return Err(Refusal::Banned);
        }
        // A run that was replaced while it was disconnected never got the goodbye.
        let is_replaced = || self.lobby.client(account.player.id).is_some_and(|it| it.run() != run);
        if reconnecting && is_replaced() {
            return Err(Refusal::Replaced);
        }
        Ok(ClientHandle::new(account, credential.token_hash, is_host, run, peer))
    }

    /// Refuses a token unless its player has a seat. It claims no name, and replaces no connection.
    pub(crate) async fn check_seated(&self, token: &Token) -> Result<(), Refusal> {
        let known = self.store.account_with_token(hash_of(token)).await?;
        let table = known.and_then(|(account, _)| self.lobby.table_of(account.player.id));
        table.map(drop).ok_or(Refusal::NotSeated)
    }

    pub(crate) async fn has_pin(&self, client: &ClientHandle) -> Result<bool, Refusal> {
        let known = self.store.account_with_token(client.token_hash()).await?;
        Ok(known.is_some_and(|(account, _)| account.has_pin()))
    }

    /// Decides whether someone with no name may see the projector's board.
    pub(crate) fn admit_onlooker(
        &self,
        password: Option<&Secret>,
        peer: Peer,
    ) -> Result<(), Refusal> {
        self.check_peer(peer)?;
        self.check_password(password, Challenge::OnlookerPassword(peer.address), peer)
    }

    /// Refuses a connection that is one too many, or comes from a banned address.
    pub(crate) fn check_peer(&self, peer: Peer) -> Result<(), Refusal> {
        if peer.is_over_limit { Err(Refusal::ServerFull) } else { self.check_address(peer.address) }
    }

    pub(crate) fn check_address(&self, address: IpAddr) -> Result<(), Refusal> {
        let is_banned = self.restrictions.current().banned_addresses.contains(&address);
        if is_banned { Err(Refusal::Banned) } else { Ok(()) }
    }

    pub(crate) fn guest_accounts(&self) -> GuestAccounts<'_> {
        GuestAccounts { store: &self.store, lobby: &self.lobby, rng: &self.rng }
    }

    /// Counts a try at a table's code, unless the player has had too many wrong ones.
    pub(crate) fn guess_code(&self, player: PlayerId) -> Result<Guess<'_>, Refusal> {
        self.guesses.begin(Challenge::TableCode(player), None)
    }

    pub(crate) async fn set_pin(&self, player: PlayerId, pin: Secret) -> Result<(), Refusal> {
        pin::check_length(&pin)?;
        self.guesses.begin(Challenge::NewPin(player), None)?;
        let hash = self.pins.hash(pin, self.rng.fork().random()).await?;
        Ok(self.store.set_pin(player, hash).await?)
    }

    /// Finds the account that the entry's token proves, or else tries for the name that it asks for.
    async fn identify(
        &self,
        entry: Entry,
        credential: Credential,
        peer: Peer,
        is_host: bool,
    ) -> Result<Account, Refusal> {
        let known = self.store.account_with_token(credential.token_hash).await?;
        // A device that was left open must not make its player anew, where the name is not theirs.
        if known.is_none()
            && entry.reconnecting
            && (self.is_a_class || self.store.has_erased_anyone().await?)
        {
            return Err(Refusal::NoLongerKnown);
        }
        let password_is_settled = credential.password_proof.is_none()
            || known.as_ref().is_some_and(|(_, proof)| *proof == credential.password_proof);
        if !is_host && !password_is_settled {
            let challenge = Challenge::Password { name: NameKeys::of(&entry.name).folded() };
            self.check_password(entry.password.as_ref(), challenge, peer)?;
        }
        let Some((account, _)) = known else {
            return self.claim_name(entry, peer, credential, is_host).await;
        };
        if account.released {
            return Err(Refusal::Released);
        }
        if !password_is_settled {
            self.store.add_credential(account.player.id, credential).await?;
        }
        Ok(account)
    }

    fn check_password(
        &self,
        given: Option<&Secret>,
        challenge: Challenge,
        peer: Peer,
    ) -> Result<(), Refusal> {
        if !self.has_password() {
            return Ok(());
        }
        let given = given.ok_or(Refusal::PasswordNeeded)?;
        let guess = self.guesses.begin(challenge, Some(peer.address))?;
        self.secrets.is_password(given).then(|| guess.was_right()).ok_or(Refusal::WrongPassword)
    }

    /// Gives a new token the name that it asks for, if that is free, released, or opened by its PIN or code.
    async fn claim_name(
        &self,
        entry: Entry,
        peer: Peer,
        credential: Credential,
        is_host: bool,
    ) -> Result<Account, Refusal> {
        let has_pin = match (self.store.account_named(&entry.name).await?, entry.pin) {
            (None, _) if is_reserved(&entry.name) => {
                return Err(Refusal::NameReserved { free: self.suggest_name(&entry.name).await? });
            }
            (None, _) if self.restrictions.current().no_new_names && !is_host => {
                return Err(Refusal::ClosedToNewNames);
            }
            (Some(Account { banned: true, .. }), _) => return Err(Refusal::Banned),
            (Some(account), _)
                if account.released
                    && self.store.reclaim(account.player.id, credential).await? =>
            {
                return Ok(account);
            }
            (None, _) => {
                if !is_host {
                    self.filter.check_name(&entry.name)?;
                }
                self.new_names.spend(peer.address)?;
                match self.store.add_player(entry.name.clone(), credential).await? {
                    Some(account) => return Ok(account),
                    // Someone else was a moment quicker.
                    None => false,
                }
            }
            (Some(ref account @ Account { pin_hash: Some(ref hash), .. }), Some(given)) => {
                let player = account.player.id;
                let guess = self.guesses.begin(Challenge::Pin(player), Some(peer.address))?;
                match account.has_pin() {
                    true => self.pins.verify(given, hash.clone()).await?,
                    false => code::verify(player, &given, hash)?,
                }
                guess.was_right();
                self.store.add_credential(player, credential).await?;
                return Ok(account.clone());
            }
            (Some(account), _) => account.pin_hash.is_some(),
        };
        // The one who took the name may be this very client, on a connection that it has given up.
        if let Some((account, _)) = self.store.account_with_token(credential.token_hash).await? {
            return Ok(account);
        }
        Err(Refusal::NameTaken { free: self.suggest_name(&entry.name).await?, has_pin })
    }

    /// Tries a class's worth of numbers in order, and then some that no one will have taken.
    async fn suggest_name(&self, wanted: &Name) -> Result<Name, Refusal> {
        let far = self.rng.fork().random_range(100..1_000_000);
        let numbers = (2..50).chain(far..far + 10);
        let candidates = numbers.filter_map(|number| names::alternative(wanted, number)).collect();
        self.store.first_free_name(candidates).await?.ok_or(Refusal::ServerFull)
    }
}
