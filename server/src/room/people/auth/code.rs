//! A rejoin code is two words and a number, such as `maple rocket 47`.
//!
//! It has to be shown again whenever its player asks, so no hash of it would do. It is worked out
//! each time from the server's private key and a salt that is stored with the player.

use hmac::{Hmac, KeyInit, Mac};
use parlor_protocol::{Name, Secret, tidy};
use sha2::Sha256;
use subtle::ConstantTimeEq;

use crate::storage::records::account::CodeSalt;

/// With the number, these make 1.5 million codes. Any change would void every code that has been noted.
const WORDS: &str = "acorn anchor apple arrow badge bamboo banjo basket beach berry boat book bottle bread \
    brick bridge button cabin cactus camera candle canoe carpet carrot castle chair cherry \
    circle cliff clock cloud comet compass copper coral cotton crayon daisy desk dolphin \
    dragon drum eagle earth engine falcon feather fern flag flute forest fox garden glove \
    grape guitar hammer helmet hill honey igloo island jacket jungle kettle kite koala \
    ladder lake lamp leaf lemon lion magnet mango maple marble meadow mirror moon mountain \
    napkin nest ocean olive onion orbit otter owl paper parrot pasta pebble pencil penguin \
    pepper piano pillow pilot pizza planet pocket puzzle rabbit radio river robin robot \
    rocket salad silver snow spoon star storm sugar summer tent tiger tower train tulip \
    turtle violin wagon window winter zebra";

pub(super) struct Codes(Hmac<Sha256>);

impl Codes {
    pub(super) fn new(private_key: &[u8]) -> Self {
        let mac = Hmac::new_from_slice(private_key).expect("HMAC takes a key of any length");
        Self(mac.chain_update("rejoin code"))
    }

    pub(super) fn with_salt(&self, salt: CodeSalt) -> Secret {
        let bytes: [u8; 32] = self.0.clone().chain_update(salt).finalize().into_bytes().into();
        let words: Vec<&str> = WORDS.split(' ').collect();
        let [first, second] = [bytes[0], bytes[1]].map(|it| words[usize::from(it) % words.len()]);
        let number = 10 + u16::from_be_bytes([bytes[2], bytes[3]]) % 90;
        format!("{first} {second} {number}").into()
    }

    /// Letter case, spaces and punctuation make no difference.
    pub(super) fn matches(&self, salt: CodeSalt, given: &Secret) -> bool {
        let bare = |code: &Secret| tidy(code.reveal()).replace(|c: char| !c.is_alphanumeric(), "");
        bare(&self.with_salt(salt)).as_bytes().ct_eq(bare(given).as_bytes()).into()
    }
}

/// Whether someone has typed a code where their name should be, and so would show it to the whole room.
pub(super) fn could_be_a_code(name: &Name) -> bool {
    let is_a_digit = |c: char| c.is_ascii_digit();
    let typed = name.folded().replace(|c: char| !c.is_alphanumeric(), "");
    let Some(words) = typed.strip_suffix(is_a_digit).and_then(|it| it.strip_suffix(is_a_digit))
    else {
        return false;
    };
    let is_a_word = |text: &str| WORDS.split(' ').any(|word| word == text);
    WORDS.split(' ').any(|first| words.strip_prefix(first).is_some_and(is_a_word))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The code was worked out with Python's hmac.
    #[test]
    fn a_code_stays_the_same_and_is_known_however_it_was_noted() {
        let codes = Codes::new(b"private");
        assert_eq!(codes.with_salt([7; 16]).reveal(), "marble koala 72");
        let opens = |salt, typed: &str| codes.matches([salt; 16], &typed.to_owned().into());
        for typed in ["marble koala 72", " MARBLE-koala-72.", "marblekoala72"] {
            assert!(opens(7, typed), "{typed}");
        }
        assert!(!opens(7, "marble koala") && !opens(7, "") && !opens(8, "marble koala 72"));
    }
}
