use hmac::{Hmac, KeyInit, Mac};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::values::bytes::{Commitment, Salt, Seed};
use crate::values::number::{Card, Die};

/// Where a round stands in its stream of draws.
///
/// All of this is public. With the round's secret [`Seed`] it fixes the next draw, so a restart
/// continues the stream, and anyone can redo it once the seed is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Round {
    /// Counted from 1 at each table.
    pub number: u32,
    pub commitment: Commitment,
    /// The players' salts so far, hashed in order. It starts as the commitment.
    pub mix: Salt,
    /// How many cards and dice have been drawn.
    pub drawn: u32,
}

impl Round {
    /// A round with no salts and no draws yet.
    pub fn new(number: u32, commitment: Commitment) -> Self {
        Self { number, commitment, mix: Salt(commitment.0), drawn: 0 }
    }

    /// Mixes a player's salt into every later draw.
    pub fn stir_in(&mut self, salt: &Salt) {
        self.mix =
            Salt(Sha256::new().chain_update(self.mix.0).chain_update(salt.0).finalize().into());
    }

    /// Takes the next draw: a uniform number from 1 to `faces`.
    pub fn draw(&mut self, seed: &Seed, faces: u16) -> u16 {
        // A byte from here up would favour the low faces, so it is passed over.
        let fair_below = 256 - 256 % faces;
        let mut attempt = 0;
        let byte = loop {
            match u16::from(self.first_byte(seed, attempt)) {
                byte if byte < fair_below => break byte,
                _ => attempt += 1,
            }
        };
        self.drawn = self.drawn.saturating_add(1);
        byte % faces + 1
    }

    fn first_byte(&self, seed: &Seed, attempt: u32) -> u8 {
        let mac = Hmac::<Sha256>::new_from_slice(&seed.0).expect("HMAC takes a key of any length");
        mac.chain_update(self.mix.0)
            .chain_update(self.drawn.to_be_bytes())
            .chain_update(attempt.to_be_bytes())
            .finalize()
            .into_bytes()[0]
    }
}

/// A card or a die that came from the stream.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Draw {
    pub faces: u16,
    pub value: u16,
}

impl From<Card> for Draw {
    fn from(card: Card) -> Self {
        Self { faces: Card::MAX.get(), value: card.get() }
    }
}

impl From<Die> for Draw {
    fn from(die: Die) -> Self {
        Self { faces: Die::MAX.get(), value: die.get() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn draws(faces: u16, count: usize) -> Vec<u16> {
        let seed = Seed(std::array::from_fn(|index| index as u8));
        let mut round = Round::new(1, seed.commitment());
        round.stir_in(&Salt([0xff; 32]));
        assert_eq!(
            round.mix.to_hex(),
            "ce3e4b6fe55eb1371528a7beb6bb4f1d7599ee99a9ee3d85a81bf6273fa883c3"
        );
        (0..count).map(|_| round.draw(&seed, faces)).collect()
    }

    /// The figures were worked out with Python's own hashlib and hmac.
    #[test]
    fn the_documented_test_vector_holds() {
        assert_eq!(draws(6, 12), [4, 2, 2, 1, 5, 3, 1, 5, 4, 1, 4, 3]);
        assert_eq!(draws(11, 12), [1, 10, 8, 8, 9, 9, 11, 11, 2, 3, 2, 9]);
        assert_eq!(draws(6, 54).last(), Some(&5), "the draw that passes over a byte");
    }
}
