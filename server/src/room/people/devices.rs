//! Noticing a muted player who comes back under another name. A device is known only by its address.

use std::collections::VecDeque;
use std::net::IpAddr;

use parking_lot::Mutex;
use parlor_protocol::PlayerId;
use tokio::time::Instant;

use crate::limits::{ARRIVALS_KEPT, NAMES_FROM_ONE_DEVICE};
use crate::room::health::warnings::{Subject, Warnings};
use crate::room::lobby::client_handle::ClientHandle;
use crate::storage::Store;

/// Who has come from where, the latest first. It is never stored.
#[derive(Default)]
pub(crate) struct Devices(Mutex<VecDeque<(IpAddr, PlayerId)>>);

impl Devices {
    /// Tells the host if a muted player has been where this one has come from.
    pub(crate) async fn check(&self, client: &ClientHandle, store: &Store, warnings: &Warnings) {
        for earlier in self.add(client).into_iter().filter(|_| !client.is_muted()) {
            if let Some(muted) = store.account(earlier).await.ok().filter(|it| it.muted) {
                let (new, old) = (client.player(), muted.player);
                let words = format!(
                    "{new} has come in from the same address as {old}, who is muted. It may be the same student."
                );
                return warnings.raise(Subject::AnotherName(Instant::now()), &words);
            }
        }
    }

    /// Gives the earlier players at the client's address, if it is new there and that is one device's.
    fn add(&self, client: &ClientHandle) -> Vec<PlayerId> {
        let (mut arrivals, arrival) = (self.0.lock(), (client.address(), client.id()));
        if client.is_host() || arrivals.contains(&arrival) {
            return Vec::new();
        }
        let earlier = arrivals.iter().filter(|it| it.0 == arrival.0).map(|it| it.1);
        let earlier: Vec<PlayerId> = earlier.take(NAMES_FROM_ONE_DEVICE).collect();
        arrivals.truncate(ARRIVALS_KEPT - 1);
        arrivals.push_front(arrival);
        if earlier.len() < NAMES_FROM_ONE_DEVICE { earlier } else { Vec::new() }
    }
}
