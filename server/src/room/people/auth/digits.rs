//! The six digits that 0.2.0 gave a guest to rejoin with. Their hashes are stored in place of PINs'.

use parlor_protocol::{PlayerId, Secret};
use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;

use crate::storage::records::account::DIGITS_PREFIX;

/// It is the same however the digits are grouped.
pub(super) fn matches(player: PlayerId, given: &Secret, stored: &str) -> bool {
    let digits = given.reveal().replace(|c: char| !c.is_alphanumeric(), "");
    let digest = Sha256::new().chain_update(player.0.to_be_bytes()).chain_update(digits);
    let hash = format!("{DIGITS_PREFIX}{}", hex::encode(digest.finalize()));
    hash.as_bytes().ct_eq(stored.as_bytes()).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_is_its_players_alone_however_it_was_noted() {
        let stored = "$code$9c72ec74bac78df24d9cd076513ef6f3b64cc09fc88373b2d6befe1c974e8f47";
        let opens =
            |player, typed: &str| matches(PlayerId(player), &typed.to_owned().into(), stored);
        for typed in ["482916", " 482 916", "482-916", "482916.", "４８２９１６"] {
            assert!(opens(1, typed), "{typed}");
        }
        assert!(!opens(1, "482917") && !opens(1, "") && !opens(2, "482916"));
    }
}
