//! What a player knows that gets their name back: a rejoin code, and perhaps a PIN.

use std::net::IpAddr;

use parlor_protocol::{PlayerId, Refusal, Reply, Secret};
use rand::RngExt;

use super::code::Codes;
use super::digits;
use super::pin::{self, PinHasher};
use super::rate_limits::{Challenge, GuessLimit};
use crate::room::rng::RngSource;
use crate::storage::Store;
use crate::storage::records::account::Account;

pub(crate) struct Proofs {
    store: Store,
    rng: RngSource,
    codes: Codes,
    pins: PinHasher,
    /// It also counts guesses at other things, so that an address has one allowance for them all.
    pub(super) guesses: GuessLimit,
}

impl Proofs {
    pub(super) fn new(store: Store, rng: RngSource, private_key: &[u8]) -> Self {
        let (codes, guesses) = (Codes::new(private_key), GuessLimit::new());
        Self { store, rng, codes, pins: PinHasher::default(), guesses }
    }

    /// Which of them the player has.
    pub(crate) async fn summary(&self, player: PlayerId) -> Result<Reply, Refusal> {
        let account = self.store.account(player).await?;
        let (has_pin, has_code) =
            (account.chosen_pin_hash().is_some(), account.code_salt.is_some());
        Ok(Reply::Account { has_pin, has_code })
    }

    pub(crate) async fn rejoin_code(&self, player: PlayerId) -> Result<Secret, Refusal> {
        let fresh = self.rng.fork().random();
        Ok(self.codes.with_salt(self.store.code_salt(player, fresh).await?))
    }

    /// A code does not stand in for the old PIN, since whoever sits at the player's device can see it.
    pub(crate) async fn set_pin(
        &self,
        player: PlayerId,
        old: Option<Secret>,
        new: Secret,
    ) -> Result<(), Refusal> {
        pin::check_length(&new)?;
        self.guesses.begin(Challenge::NewPin(player), None)?;
        if let Some(stored) = self.store.account(player).await?.chosen_pin_hash() {
            let is_the_pin = |given| self.pins.matches(given, stored.to_owned());
            // A request that is repeated, after a lost reply or at each start of a script, changes nothing.
            if is_the_pin(new.clone()).await? {
                return Ok(());
            }
            if !is_the_pin(old.ok_or(Refusal::OldPinNeeded)?).await? {
                return Err(Refusal::WrongOldPin);
            }
        }
        let salt = self.rng.fork().random();
        Ok(self.store.set_pin(player, self.pins.hash(new, salt).await?).await?)
    }

    /// Refuses what is neither the player's code nor their PIN.
    pub(super) async fn check(
        &self,
        account: &Account,
        given: Secret,
        from: IpAddr,
    ) -> Result<(), Refusal> {
        let player = account.player.id;
        let guess = self.guesses.begin(Challenge::Pin(player), Some(from))?;
        let is_right = account.code_salt.is_some_and(|salt| self.codes.matches(salt, &given))
            || match (account.chosen_pin_hash(), &account.pin_hash) {
                (Some(stored), _) => self.pins.matches(given, stored.to_owned()).await?,
                (None, Some(stored)) => digits::matches(player, &given, stored),
                (None, None) => false,
            };
        is_right.then(|| guess.was_right()).ok_or(Refusal::WrongPin)
    }
}
