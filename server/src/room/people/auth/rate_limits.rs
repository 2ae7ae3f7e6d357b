//! How fast anyone may guess at a secret, or make new names.

use std::net::IpAddr;
use std::time::Duration;

use parking_lot::Mutex;
use parlor_protocol::{PlayerId, Refusal};
use parlor_rules::whole_seconds;
use tokio::time::Instant;

use crate::limits::{GUESSES_BY_ADDRESS, GUESSES_BY_NAME, NEW_NAMES};
use crate::room::time::rate_limit::KeyedRateLimiter;

/// Slows down wrong guesses. The wait comes before the check, so it gives nothing away.
pub(super) struct GuessLimit(Mutex<Limiters>);

struct Limiters {
    by_challenge: KeyedRateLimiter<Challenge>,
    by_address: KeyedRateLimiter<IpAddr>,
}

/// What is being guessed, and for whom.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Challenge {
    Password {
        name: String,
    },
    /// The password, from someone who gives no name.
    OnlookerPassword(IpAddr),
    Pin(PlayerId),
    TableCode(PlayerId),
    /// Setting a PIN can be a guess at the old one, and costs as much hashing in any case.
    NewPin(PlayerId),
}

/// A try that counts as wrong, unless it is marked right.
pub(crate) struct Guess<'a> {
    limit: &'a GuessLimit,
    challenge: Challenge,
    address: Option<IpAddr>,
}

impl GuessLimit {
    pub(super) fn new() -> Self {
        Self(Mutex::new(Limiters {
            by_challenge: KeyedRateLimiter::new(GUESSES_BY_NAME),
            by_address: KeyedRateLimiter::new(GUESSES_BY_ADDRESS),
        }))
    }

    /// Counts a guess against its challenge, and against `address` if one is given.
    pub(super) fn begin(
        &self,
        challenge: Challenge,
        address: Option<IpAddr>,
    ) -> Result<Guess<'_>, Refusal> {
        let (mut limiters, now) = (self.0.lock(), Instant::now());
        refuse_if_waiting(limiters.by_challenge.wait(&challenge, now))?;
        if let Some(address) = address {
            refuse_if_waiting(limiters.by_address.wait(&address, now))?;
            limiters.by_address.spend(address, now);
        }
        limiters.by_challenge.spend(challenge.clone(), now);
        Ok(Guess { limit: self, challenge, address })
    }
}

impl Guess<'_> {
    pub(crate) fn was_right(self) {
        let mut limiters = self.limit.0.lock();
        limiters.by_challenge.refund(&self.challenge);
        if let Some(address) = self.address {
            limiters.by_address.refund(&address);
        }
    }
}

/// Keeps one address from filling the disk with players. The server's own computer has no limit.
pub(super) struct NewNameLimit(Mutex<KeyedRateLimiter<IpAddr>>);

impl NewNameLimit {
    pub(super) fn new() -> Self {
        Self(Mutex::new(KeyedRateLimiter::new(NEW_NAMES)))
    }

    pub(super) fn spend(&self, address: IpAddr) -> Result<(), Refusal> {
        if !address.is_loopback() {
            let (mut limiter, now) = (self.0.lock(), Instant::now());
            refuse_if_waiting(limiter.wait(&address, now))?;
            limiter.spend(address, now);
        }
        Ok(())
    }
}

/// The client does the waiting, so that a delay ties up nothing on the server.
fn refuse_if_waiting(wait: Duration) -> Result<(), Refusal> {
    if wait.is_zero() { Ok(()) } else { Err(Refusal::SlowDown { seconds: whole_seconds(wait) }) }
}
