//! Making a new player, and finding a free name for one who cannot have their first choice.

use std::net::IpAddr;
use std::sync::Arc;

use parlor_protocol::{Name, Refusal};
use rand::RngExt;

use super::code::could_be_a_code;
use super::names::{alternative, is_reserved};
use super::rate_limits::NewNameLimit;
use crate::room::people::restrictions::ActiveRestrictions;
use crate::room::people::turned_away::TurnedAway;
use crate::room::people::word_filter::WordFilter;
use crate::room::rng::RngSource;
use crate::storage::Store;
use crate::storage::records::account::{Account, Credential};

pub(super) struct Newcomers {
    store: Store,
    restrictions: Arc<ActiveRestrictions>,
    filter: Arc<WordFilter>,
    turned_away: Arc<TurnedAway>,
    rng: RngSource,
    /// A request to the host for a name counts too.
    pub(super) limit: NewNameLimit,
}

impl Newcomers {
    pub(super) fn new(
        store: Store,
        restrictions: Arc<ActiveRestrictions>,
        filter: Arc<WordFilter>,
        turned_away: Arc<TurnedAway>,
        rng: RngSource,
    ) -> Self {
        Self { store, restrictions, filter, turned_away, rng, limit: NewNameLimit::new() }
    }

    /// Gives nothing if someone else was a moment quicker.
    pub(super) async fn add(
        &self,
        name: &Name,
        credential: Credential,
        from: IpAddr,
        is_host: bool,
    ) -> Result<Option<Account>, Refusal> {
        if is_reserved(name) {
            return Err(Refusal::NameReserved { free: self.suggest_name(name).await? });
        }
        if could_be_a_code(name) {
            return Err(Refusal::NameIsACode);
        }
        if !is_host && !self.turned_away.is_allowed(name) {
            if !self.restrictions.takes_new_names() {
                return Err(self.turned_away.note(name, Refusal::ClosedToNewNames));
            }
            if self.filter.stops_name(name).await? {
                return Err(self.turned_away.note(name, Refusal::RudeName));
            }
        }
        self.limit.spend(from)?;
        Ok(self.store.add_player(name.clone(), credential).await?)
    }

    /// Tries a class's worth of numbers in order, and then some that no one will have taken.
    pub(super) async fn suggest_name(&self, wanted: &Name) -> Result<Name, Refusal> {
        // The host would not want a name that they took away to come back with a number.
        let is_fit = !is_reserved(wanted) && self.store.account_once_named(wanted).await?.is_none();
        let far = self.rng.fork().random_range(100..1_000_000);
        let numbers = (2..50).chain(far..far + 10);
        let candidates = numbers.filter_map(|number| alternative(is_fit.then_some(wanted), number));
        self.store.first_free_name(candidates.collect()).await?.ok_or(Refusal::ServerFull)
    }
}
