//! A rejoin code is a PIN that the room chooses, for a player whose device can keep no token.
//!
//! No one uses it anywhere else, so it needs none of the slow hashing that protects a PIN.

use parlor_protocol::{PlayerId, Refusal, Secret};
use rand::{Rng, RngExt};
use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;

use crate::storage::records::account::CODE_PREFIX;

pub(super) fn generate(rng: &mut impl Rng) -> Secret {
    rng.random_range(100_000..1_000_000).to_string().into()
}

/// The same however the digits are grouped.
pub(super) fn hash(player: PlayerId, code: &Secret) -> String {
    let digits = code.reveal().replace(|c: char| !c.is_alphanumeric(), "");
    let digest = Sha256::new().chain_update(player.0.to_be_bytes()).chain_update(digits);
    format!("{CODE_PREFIX}{}", hex::encode(digest.finalize()))
}

pub(super) fn verify(player: PlayerId, given: &Secret, stored: &str) -> Result<(), Refusal> {
    let matches: bool = hash(player, given).as_bytes().ct_eq(stored.as_bytes()).into();
    matches.then_some(()).ok_or(Refusal::WrongPin)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_is_its_players_alone_however_it_was_noted() {
        let stored = hash(PlayerId(1), &"482916".to_owned().into());
        assert_eq!(
            stored,
            "$code$9c72ec74bac78df24d9cd076513ef6f3b64cc09fc88373b2d6befe1c974e8f47"
        );
        let opens = |player, typed: &str| {
            verify(PlayerId(player), &typed.to_owned().into(), &stored).is_ok()
        };
        for typed in ["482916", " 482 916", "482-916", "482916.", "４８２９１６"] {
            assert!(opens(1, typed), "{typed}");
        }
        assert!(!opens(1, "482917") && !opens(1, "") && !opens(2, "482916"));
    }
}
