//! Who gets in, under what name, and how fast they may try.

mod admission;
mod capacity;
mod guesses;
mod names;
mod pin;

use std::net::IpAddr;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

pub(crate) use admission::{Admitted, admit, admit_onlooker, check_address};
pub(crate) use capacity::{Capacity, Pass};
pub(crate) use names::poses_as_the_house;
use parlor_protocol::{PlayerId, Refusal};
pub(crate) use pin::set_pin;
use tokio::sync::Semaphore;
use tokio::time::Instant;

use crate::allowance::Allowances;
use crate::limits::{self, whole_seconds};
use guesses::{Guess, Guesses, Riddle};

/// The state behind the limits on entering.
pub(crate) struct Door {
    pub(crate) capacity: Capacity,
    guesses: Guesses,
    new_names: Mutex<Allowances<IpAddr>>,
    /// A PIN takes 19 MiB to hash, so only one is hashed at a time.
    hashing: Semaphore,
}

impl Door {
    pub(crate) fn new() -> Self {
        Self {
            capacity: Capacity::default(),
            guesses: Guesses::new(),
            new_names: Mutex::new(Allowances::new(limits::NEW_NAMES)),
            hashing: Semaphore::new(1),
        }
    }

    pub(crate) fn guess_code(&self, player: PlayerId) -> Result<Guess<'_>, Refusal> {
        self.guesses.make(Riddle::Code(player), None)
    }

    fn allow_new_name(&self, address: IpAddr) -> Result<(), Refusal> {
        if !address.is_loopback() {
            let mut new_names = self.new_names.lock().unwrap_or_else(PoisonError::into_inner);
            let now = Instant::now();
            without_wait(new_names.wait(&address, now))?;
            new_names.spend(address, now);
        }
        Ok(())
    }
}

/// The client does the waiting, so that a delay ties up nothing on the server.
fn without_wait(wait: Duration) -> Result<(), Refusal> {
    if wait.is_zero() { Ok(()) } else { Err(Refusal::SlowDown { seconds: whole_seconds(wait) }) }
}
