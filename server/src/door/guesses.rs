use std::net::IpAddr;
use std::sync::{Mutex, MutexGuard, PoisonError};

use parlor_protocol::{PlayerId, Refusal};
use tokio::time::Instant;

use super::without_wait;
use crate::allowance::Allowances;
use crate::limits::{GUESSES_BY_ADDRESS, GUESSES_BY_NAME};

/// Slows down wrong answers. The wait comes before the check, so it gives nothing away.
pub(super) struct Guesses(Mutex<Counts>);

struct Counts {
    by_riddle: Allowances<Riddle>,
    by_address: Allowances<IpAddr>,
}

/// What is being guessed, and for whom.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Riddle {
    Password {
        name: String,
    },
    /// The password, from someone who gives no name.
    Board(IpAddr),
    Pin(PlayerId),
    Code(PlayerId),
    /// Not a guess, but as costly as one at a PIN.
    NewPin(PlayerId),
}

/// A try that counts as wrong, unless it is marked right.
pub(crate) struct Guess<'a> {
    guesses: &'a Guesses,
    riddle: Riddle,
    address: Option<IpAddr>,
}

impl Guesses {
    pub(super) fn new() -> Self {
        let (by_riddle, by_address) =
            (Allowances::new(GUESSES_BY_NAME), Allowances::new(GUESSES_BY_ADDRESS));
        Self(Mutex::new(Counts { by_riddle, by_address }))
    }

    pub(super) fn make(
        &self,
        riddle: Riddle,
        address: Option<IpAddr>,
    ) -> Result<Guess<'_>, Refusal> {
        let (mut counts, now) = (self.lock(), Instant::now());
        without_wait(counts.by_riddle.wait(&riddle, now))?;
        if let Some(address) = address {
            without_wait(counts.by_address.wait(&address, now))?;
            counts.by_address.spend(address, now);
        }
        counts.by_riddle.spend(riddle.clone(), now);
        Ok(Guess { guesses: self, riddle, address })
    }

    fn lock(&self) -> MutexGuard<'_, Counts> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Guess<'_> {
    pub(crate) fn was_right(self) {
        let mut counts = self.guesses.lock();
        counts.by_riddle.refund(&self.riddle);
        self.address.inspect(|address| counts.by_address.refund(address));
    }
}
