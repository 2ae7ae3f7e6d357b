use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize, Serializer};
use ts_rs::TS;

use super::punctuation::plain_punctuation;
use super::text::tidy;

/// What people say to each other to meet at a table, such as `KQ7M`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize, TS)]
#[serde(try_from = "String")]
#[ts(type = "string")]
pub struct TableCode {
    /// Padded with zeros, so that a code is `Copy`.
    letters: [u8; Self::PRIVATE_LENGTH],
}

impl TableCode {
    /// No two of these look alike.
    const ALPHABET: &[u8] = b"CDFHJKMNPQRTWXY3479";
    const PUBLIC_LENGTH: usize = 4;
    /// Too many to guess: about 47 bits, in the letters that a server deals.
    const PRIVATE_LENGTH: usize = 12;

    /// Spells a code. `pick(n)` chooses a number below `n`, for each letter.
    pub fn spell(private: bool, mut pick: impl FnMut(usize) -> usize) -> Self {
        let length = if private { Self::PRIVATE_LENGTH } else { Self::PUBLIC_LENGTH };
        let mut letters = [0; Self::PRIVATE_LENGTH];
        letters[..length].fill_with(|| Self::ALPHABET[pick(Self::ALPHABET.len())]);
        Self { letters }
    }

    fn spelled(exactly: &str) -> Option<Self> {
        let sized = matches!(exactly.len(), Self::PUBLIC_LENGTH | Self::PRIVATE_LENGTH);
        if !sized || !exactly.bytes().all(|letter| Self::ALPHABET.contains(&letter)) {
            return None;
        }
        let mut letters = [0; Self::PRIVATE_LENGTH];
        letters[..exactly.len()].copy_from_slice(exactly.as_bytes());
        Some(Self { letters })
    }

    /// Whether this is the long code of an unlisted table.
    pub fn is_private(&self) -> bool {
        self.as_str().len() == Self::PRIVATE_LENGTH
    }

    /// In capitals.
    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.letters).unwrap_or_default().trim_end_matches('\0')
    }
}

impl FromStr for TableCode {
    type Err = CodeError;

    fn from_str(typed: &str) -> Result<Self, CodeError> {
        // Every move carries a code, and one that a program wrote needs no tidying.
        let tidied = || plain_punctuation(&tidy(typed)).to_uppercase().replace([' ', '-', ':'], "");
        Self::spelled(typed).or_else(|| Self::spelled(&tidied())).ok_or(CodeError)
    }
}

impl TryFrom<String> for TableCode {
    type Error = CodeError;

    fn try_from(code: String) -> Result<Self, CodeError> {
        code.parse()
    }
}

impl Serialize for TableCode {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}

impl fmt::Display for TableCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl fmt::Debug for TableCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// Text that no table could have as its code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("There is no table with that code. A code looks like KQ7M: ask for it again.")]
pub struct CodeError;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_spaces_and_dashes_do_not_matter() {
        for typed in ["KQ7M", " kq7m\r", "k q 7 m", "KQ-7M", "KQ–7M", "KQ7M:"] {
            assert_eq!(typed.parse::<TableCode>().unwrap().as_str(), "KQ7M");
        }
    }

    #[test]
    fn look_alikes_and_wrong_lengths_are_no_codes() {
        for typed in ["K0OM", "K1IL", "KQ7", "KQ7MM", "", "ККММ"] {
            assert_eq!(typed.parse::<TableCode>(), Err(CodeError));
        }
    }
}
