//! Who may react, and how often. A reaction cannot be rude, so the switch on chat does not stop it.

use parking_lot::Mutex;
use parlor_protocol::{PlayerId, Refusal};
use tokio::time::Instant;

use crate::limits::REACTIONS;
use crate::room::lobby::client_handle::ClientHandle;
use crate::room::time::rate_limit::KeyedRateLimiter;

/// Only the rate is kept, and by player, so that reconnecting does not reset it.
pub(crate) struct Reactions(Mutex<KeyedRateLimiter<PlayerId>>);

impl Reactions {
    pub(crate) fn new() -> Self {
        Self(Mutex::new(KeyedRateLimiter::new(REACTIONS)))
    }

    /// Counts one reaction, if it is allowed.
    pub(crate) fn admit(&self, sender: &ClientHandle) -> Result<(), Refusal> {
        if sender.is_muted() {
            return Err(Refusal::Muted);
        }
        if !self.0.lock().try_spend(sender.id(), Instant::now()) {
            return Err(Refusal::ReactsTooFast);
        }
        Ok(())
    }
}
