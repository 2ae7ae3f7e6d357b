//! Who gets in, under what name, and how fast they may try.

mod code;
mod digits;
mod guests;
mod names;
mod newcomers;
mod pin;
mod proofs;
mod rate_limits;
mod secrets;

use std::net::IpAddr;
use std::sync::Arc;

use newcomers::Newcomers;
use parlor_protocol::{Entry, Goodbye, Intent, Name, Notice, PlayerId, Refusal, Secret};
use proofs::Proofs;
use rate_limits::{Challenge, Guess};
use secrets::{Secrets, hash_of};

use super::claims::Claims;
use super::devices::Devices;
use super::restrictions::ActiveRestrictions;
use super::turned_away::TurnedAway;
use super::word_filter::WordFilter;
use crate::config::Config;
use crate::room::lobby::client_handle::ClientHandle;
use crate::room::lobby::directory::Lobby;
use crate::room::lobby::peer::Peer;
use crate::room::rng::RngSource;
use crate::storage::Store;
use crate::storage::records::account::{Account, Credential};
use crate::storage::records::name_keys::NameKeys;

pub(crate) use guests::GuestAccounts;
pub(crate) use names::is_reserved;

pub(crate) struct Auth {
    pub(crate) proofs: Proofs,
    pub(crate) claims: Claims,
    pub(crate) devices: Devices,
    pub(crate) turned_away: Arc<TurnedAway>,
    secrets: Secrets,
    newcomers: Newcomers,
    store: Store,
    lobby: Arc<Lobby>,
    restrictions: Arc<ActiveRestrictions>,
    is_a_class: bool,
}

/// An entry, and what has been established of it before anyone knows whose it is.
struct Applicant {
    entry: Entry,
    credential: Credential,
    address: IpAddr,
    is_host: bool,
}

impl Auth {
    pub(crate) fn new(
        config: &Config,
        private_key: &[u8],
        store: Store,
        lobby: Arc<Lobby>,
        restrictions: Arc<ActiveRestrictions>,
        filter: Arc<WordFilter>,
        rng: RngSource,
    ) -> Self {
        let turned_away = Arc::new(TurnedAway::new(restrictions.clone(), lobby.clone()));
        Self {
            proofs: Proofs::new(store.clone(), rng.clone(), private_key),
            claims: Claims::new(lobby.clone()),
            devices: Devices::default(),
            secrets: Secrets { password: config.password.clone(), host_key: config.host_key },
            newcomers: Newcomers::new(
                store.clone(),
                restrictions.clone(),
                filter,
                turned_away.clone(),
                rng,
            ),
            turned_away,
            is_a_class: config.class.is_some(),
            store,
            lobby,
            restrictions,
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
        let credential = self.secrets.credential_for(&entry.token);
        if entry.intent == Intent::StopAsking {
            self.claims.withdraw(credential.token_hash);
            return Err(Refusal::ClaimRefused);
        }
        let applicant = Applicant { entry, credential, address: peer.address, is_host };
        let account = self.identify(&applicant).await?;
        if account.banned && !is_host {
            return Err(Refusal::Banned);
        }
        let (player, Entry { name, run, intent, .. }) = (account.player.clone(), applicant.entry);
        // A run that was replaced while it was disconnected never got the goodbye.
        let is_replaced = || self.lobby.client(player.id).is_some_and(|it| it.run() != run);
        if intent == Intent::Reconnect && is_replaced() {
            return Err(Refusal::Replaced);
        }
        if is_host && !account.has_hosted {
            self.store.mark_as_a_host(player.id);
        }
        let has_a_new_name = self.take_news_of_a_rename(&account, &name).await?;
        let client = ClientHandle::new(account, credential.token_hash, is_host, run, intent, peer);
        if has_a_new_name {
            client.notify(Notice::Renamed(player.name));
        }
        Ok(client)
    }

    /// Refuses an entry unless its player has a seat. It claims no name, and replaces no connection.
    pub(crate) async fn check_seated(&self, entry: &Entry) -> Result<(), Refusal> {
        match self.store.known_token(hash_of(&entry.token)).await? {
            Some(known) if known.is_void => Err(Refusal::Moved),
            Some(known) if self.lobby.table_of(known.account.player.id).is_some() => Ok(()),
            None if entry.intent == Intent::PlayIfKnown => Err(Refusal::NoLongerKnown),
            _ => Err(Refusal::NotSeated),
        }
    }

    /// Decides whether someone with no name may see the projector's board.
    pub(crate) fn admit_onlooker(
        &self,
        password: Option<&Secret>,
        peer: Peer,
    ) -> Result<(), Refusal> {
        self.check_peer(peer)?;
        self.check_password(password, Challenge::OnlookerPassword(peer.address), peer.address)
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
        GuestAccounts { store: &self.store, lobby: &self.lobby, restrictions: &self.restrictions }
    }

    /// Counts a try at a table's code, unless the player has had too many wrong ones.
    pub(crate) fn guess_code(&self, player: PlayerId) -> Result<Guess<'_>, Refusal> {
        self.proofs.guesses.begin(Challenge::TableCode(player), None)
    }

    /// Finds the account that the entry's token proves, or else tries for the name that it asks for.
    async fn identify(&self, applicant: &Applicant) -> Result<Account, Refusal> {
        let &Applicant { ref entry, credential, address, is_host } = applicant;
        let known = match self.store.known_token(credential.token_hash).await? {
            Some(known) if !known.is_void => Some(known),
            Some(_) if applicant.means_to_claim() => None,
            Some(_) => return Err(Refusal::Moved),
            None if self.needs_a_known_token(entry.intent).await? => {
                return Err(Refusal::NoLongerKnown);
            }
            None => None,
        };
        let password_is_settled = credential.password_proof.is_none()
            || known.as_ref().is_some_and(|it| it.password_proof == credential.password_proof);
        if !is_host && !password_is_settled {
            let challenge = Challenge::Password { name: NameKeys::of(&entry.name).folded() };
            self.check_password(entry.password.as_ref(), challenge, address)?;
        }
        let Some(known) = known else { return self.claim_name(applicant).await };
        if known.account.released {
            return Err(Refusal::Released);
        }
        if known.has_rivals || !password_is_settled {
            self.give_name(known.account.player.id, applicant).await?;
        }
        Ok(known.account)
    }

    /// A device that was left open must not make its player anew, where the name is not theirs.
    async fn needs_a_known_token(&self, intent: Intent) -> Result<bool, Refusal> {
        Ok(match intent {
            Intent::PlayIfKnown => true,
            Intent::Reconnect => self.is_a_class || self.store.has_erased_anyone().await?,
            _ => false,
        })
    }

    fn check_password(
        &self,
        given: Option<&Secret>,
        challenge: Challenge,
        from: IpAddr,
    ) -> Result<(), Refusal> {
        if !self.has_password() {
            return Ok(());
        }
        let given = given.ok_or(Refusal::PasswordNeeded)?;
        let guess = self.proofs.guesses.begin(challenge, Some(from))?;
        self.secrets.is_password(given).then(|| guess.was_right()).ok_or(Refusal::WrongPassword)
    }

    /// Gives a new token the name that it asks for, if that is free or can be shown to be its owner's.
    async fn claim_name(&self, applicant: &Applicant) -> Result<Account, Refusal> {
        let &Applicant { ref entry, credential, address, is_host } = applicant;
        let Some(account) = self.store.account_meant_by(&entry.name).await? else {
            return match self.newcomers.add(&entry.name, credential, address, is_host).await? {
                Some(account) => Ok(account),
                None => self.refuse_as_taken(applicant, false).await,
            };
        };
        let (player, token) = (&account.player, credential.token_hash);
        if account.banned {
            return Err(Refusal::Banned);
        }
        if account.released && self.store.reclaim(player.id, credential).await? {
            return Ok(account);
        }
        match &entry.pin {
            Some(given) if account.has_a_pin_or_code() => {
                self.proofs.check(&account, given.clone(), address).await?;
            }
            _ if is_host && account.has_hosted && self.lobby.client(player.id).is_none() => {}
            _ if entry.intent == Intent::AskTheHost => {
                if !self.claims.has(token, player.id) {
                    self.newcomers.limit.spend(address)?;
                }
                self.claims.ask(player, token, is_host).await?;
            }
            _ => {
                // Whoever types the name afresh may not be the one who asked for it at this device.
                self.claims.withdraw(token);
                return self.refuse_as_taken(applicant, account.has_a_pin_or_code()).await;
            }
        }
        self.claims.withdraw(token);
        self.give_name(player.id, applicant).await?;
        Ok(account)
    }

    /// Voids every other token, and sends its device away. A look-up leaves one that is connected alone.
    async fn give_name(&self, player: PlayerId, to: &Applicant) -> Result<(), Refusal> {
        let (token, holder) = (to.credential.token_hash, self.lobby.client(player));
        if to.entry.intent != Intent::LookUp || holder.is_none_or(|it| it.token_hash() == token) {
            self.store.set_token(player, to.credential).await?;
            self.lobby.disconnect(player, Some(token), &Goodbye::Moved);
        }
        Ok(())
    }

    /// The one who took the name may be this very client, on a connection that it has given up.
    async fn refuse_as_taken(
        &self,
        applicant: &Applicant,
        has_pin: bool,
    ) -> Result<Account, Refusal> {
        match self.store.known_token(applicant.credential.token_hash).await? {
            Some(known) if !known.is_void => Ok(known.account),
            _ => {
                let free = self.newcomers.suggest_name(&applicant.entry.name).await?;
                Err(Refusal::NameTaken { free, has_pin })
            }
        }
    }

    /// Whether the player has yet to hear of their new name, or has come under their old one.
    async fn take_news_of_a_rename(
        &self,
        account: &Account,
        given: &Name,
    ) -> Result<bool, Refusal> {
        let player = &account.player;
        if account.is_renamed {
            self.store.mark_rename_as_told(player.id);
            return Ok(true);
        }
        Ok(*given != player.name
            && self
                .store
                .account_once_named(given)
                .await?
                .is_some_and(|it| it.player.id == player.id))
    }
}

impl Applicant {
    /// Whether someone has set out to get the name back, as a device that merely starts up has not.
    fn means_to_claim(&self) -> bool {
        match self.entry.intent {
            Intent::Reconnect | Intent::PlayIfKnown | Intent::StopAsking => false,
            Intent::Play | Intent::LookUp => self.entry.pin.is_some() || self.is_host,
            Intent::AskTheHost => true,
        }
    }
}
