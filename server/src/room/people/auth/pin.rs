//! A PIN gets a name back on a computer that has no token. It is stored as an Argon2id hash.

use std::ops::RangeInclusive;
use std::sync::Arc;

use argon2::password_hash::phc::{Output, ParamsString, Salt};
use argon2::password_hash::{self, Error};
use argon2::{Algorithm, Argon2, Block, Params, PasswordHash, Version};
use parlor_protocol::{Refusal, Secret};
use tokio::sync::Mutex;

use crate::meter::spawn_blocking;

const PIN_LENGTH: RangeInclusive<usize> = 4..=64;
const ALGORITHM: Algorithm = Algorithm::Argon2id;
const VERSION: Version = Version::V0x13;

pub(super) fn check_length(pin: &Secret) -> Result<(), Refusal> {
    PIN_LENGTH.contains(&pin.reveal().chars().count()).then_some(()).ok_or(Refusal::PinLength)
}

/// Hashes on another thread, so that no game waits, and one PIN at a time in the same 19 MiB.
///
/// Memory that each hash took for itself would be freed, and yet not given back to the system.
#[derive(Default)]
pub(super) struct PinHasher(Arc<Mutex<Vec<Block>>>);

impl PinHasher {
    pub(super) async fn hash(&self, pin: Secret, salt: [u8; 16]) -> Result<String, Refusal> {
        let hash = self.run(move |memory| hash_in(memory, &pin, &salt, Params::DEFAULT)).await?;
        Ok(hash.to_string())
    }

    pub(super) async fn matches(&self, pin: Secret, stored: String) -> Result<bool, Refusal> {
        self.run(move |memory| {
            let stored = PasswordHash::new(&stored)?;
            let (salt, params) = (stored.salt.ok_or(Error::SaltInvalid)?, (&stored).try_into()?);
            // Two of these are compared in constant time.
            Ok(hash_in(memory, &pin, &salt, params)?.hash == stored.hash)
        })
        .await
    }

    async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Vec<Block>) -> password_hash::Result<T> + Send + 'static,
    ) -> Result<T, Refusal> {
        // The lock goes with the work, so a caller who gives up lets no second hash begin.
        let mut memory = Arc::clone(&self.0).lock_owned().await;
        let done = spawn_blocking(move || work(&mut memory)).await;
        done.and_then(Result::ok).ok_or(Refusal::Fault)
    }
}

fn hash_in(
    memory: &mut Vec<Block>,
    pin: &Secret,
    salt: &[u8],
    params: Params,
) -> password_hash::Result<PasswordHash> {
    memory.resize(params.block_count(), Block::new());
    let mut output = [0; Params::DEFAULT_OUTPUT_LEN];
    let argon = Argon2::new(ALGORITHM, VERSION, params);
    argon.hash_password_into_with_memory(pin.reveal().as_bytes(), salt, &mut output, memory)?;
    Ok(PasswordHash {
        algorithm: ALGORITHM.ident(),
        version: Some(VERSION.into()),
        params: ParamsString::try_from(argon.params())?,
        salt: Some(Salt::new(salt)?),
        hash: Some(Output::new(&output)?),
    })
}

#[cfg(test)]
mod tests {
    use argon2::PasswordHasher;

    use super::*;

    fn pin(typed: &str) -> Secret {
        typed.to_owned().into()
    }

    #[tokio::test]
    async fn a_hash_is_the_librarys_own_whatever_was_hashed_before() {
        let hasher = PinHasher::default();
        for (typed, salt) in [("1234", [1; 16]), ("swordfish", [2; 16])] {
            let usual = Argon2::default().hash_password_with_salt(typed.as_bytes(), &salt).unwrap();
            let ours = hasher.hash(pin(typed), salt).await.unwrap();
            assert_eq!(ours, usual.to_string());
            assert!(ours.starts_with("$argon2id$v=19$m=19456,t=2,p=1$"), "{ours}");
            assert_eq!(hasher.matches(pin(typed), ours.clone()).await, Ok(true));
            assert_eq!(hasher.matches(pin("1235"), ours).await, Ok(false));
        }
    }

    #[tokio::test]
    async fn every_hash_works_in_the_same_memory() {
        let hasher = PinHasher::default();
        let stored = hasher.hash(pin("1234"), [1; 16]).await.unwrap();
        let memory = hasher.0.lock().await.as_ptr_range();
        assert!(!memory.is_empty());
        hasher.matches(pin("1234"), stored).await.unwrap();
        assert_eq!(hasher.0.lock().await.as_ptr_range(), memory);
    }
}
