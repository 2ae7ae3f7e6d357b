//! A PIN gets a name back on a computer that has no token. It is stored as an Argon2id hash.

use std::ops::RangeInclusive;

use argon2::Argon2;
use argon2::password_hash::{PasswordHasher, PasswordVerifier};
use parlor_protocol::{Refusal, Secret};
use tokio::sync::Semaphore;

const PIN_LENGTH: RangeInclusive<usize> = 4..=64;

pub(super) fn check_length(pin: &Secret) -> Result<(), Refusal> {
    PIN_LENGTH.contains(&pin.reveal().chars().count()).then_some(()).ok_or(Refusal::PinLength)
}

/// Hashes on another thread, so that no game waits, and one PIN at a time, since each takes 19 MiB.
pub(super) struct PinHasher(Semaphore);

impl PinHasher {
    pub(super) fn new() -> Self {
        Self(Semaphore::new(1))
    }

    pub(super) async fn hash(&self, pin: Secret, salt: [u8; 16]) -> Result<String, Refusal> {
        let hash =
            self.run(move |argon| argon.hash_password_with_salt(pin.reveal().as_bytes(), &salt));
        Ok(hash.await?.map_err(|_| Refusal::Fault)?.to_string())
    }

    pub(super) async fn verify(&self, pin: Secret, hash: String) -> Result<(), Refusal> {
        let verified =
            self.run(move |argon| argon.verify_password(pin.reveal().as_bytes(), hash.as_str()));
        verified.await?.map_err(|_| Refusal::WrongPin)
    }

    async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce(Argon2<'static>) -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        let _permit = self.0.acquire().await;
        tokio::task::spawn_blocking(|| work(Argon2::default())).await.map_err(|_| Refusal::Fault)
    }
}
