//! Values of 32 bytes: raw on the wire, and hexadecimal in JSON and files.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use sha2::{Digest, Sha256};

macro_rules! bytes32 {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
        pub struct $name(pub [u8; 32]);

        impl $name {
            /// As 64 hexadecimal digits.
            pub fn to_hex(&self) -> String {
                hex::encode(self.0)
            }
        }

        impl FromStr for $name {
            type Err = hex::FromHexError;

            fn from_str(digits: &str) -> Result<Self, Self::Err> {
                hex::FromHex::from_hex(digits).map(Self)
            }
        }

        /// Shows no bytes, since some of these values are secret.
        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(concat!(stringify!($name), "(..)"))
            }
        }

        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                if to.is_human_readable() { hex::serialize(self.0, to) } else { self.0.serialize(to) }
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                if from.is_human_readable() {
                    let advice = || format!("A {} is 64 hex digits.", stringify!($name).to_lowercase());

                    hex::deserialize(from).map(Self).map_err(|_| de::Error::custom(advice()))
                } else {
                    Deserialize::deserialize(from).map(Self)
                }
            }
        }
    };
}

bytes32! {
    /// The secret that proves who a player is. The client makes it, and the server keeps its hash.
    Token
}

bytes32! {
    /// Who a server is: the SHA-256 hash of its public key.
    Fingerprint
}

bytes32! {
    /// The server's secret for one round, from which the round's draws follow.
    Seed
}

bytes32! {
    /// The SHA-256 hash of a [`Seed`], shown before the round so that the seed cannot be swapped.
    Commitment
}

bytes32! {
    /// Randomness that a player adds to a round, so that the server alone cannot choose the draws.
    Salt
}

impl Fingerprint {
    /// The fingerprint of a public key, given as a DER `SubjectPublicKeyInfo`.
    pub fn of(public_key: &[u8]) -> Self {
        Self(Sha256::digest(public_key).into())
    }

    /// Enough digits for a person to tell two servers apart.
    pub fn short(&self) -> String {
        format!("{}-{}", hex::encode(&self.0[..2]), hex::encode(&self.0[2..4]))
    }
}

impl Seed {
    /// What the server announces before it uses this seed.
    pub fn commitment(&self) -> Commitment {
        Commitment(Sha256::digest(self.0).into())
    }
}
