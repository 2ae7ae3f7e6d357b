//! Classes. One server key serves several, each with players of its own.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::punctuation::plain_punctuation;
use super::text::{Text, tidy, trim};

/// What the host calls a class. Any text will do, since no file is named by it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct ClassName(Text);

/// Tells one class from another. It follows from the name, whatever its letter case and spaces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ClassId([u8; 8]);

impl ClassName {
    /// A class lends its name to its room, and that has to fit in an announcement.
    pub const MAX_CHARS: usize = 40;

    pub fn text(&self) -> &Text {
        &self.0
    }

    /// Stored folders and tokens are filed by this, so a name must give the same in every version.
    pub fn id(&self) -> ClassId {
        let folded = plain_punctuation(&tidy(self.0.as_str())).replace(char::is_whitespace, "");
        ClassId(*Sha256::digest(folded).first_chunk().expect("a digest has 32 bytes"))
    }
}

impl ClassId {
    const DOMAIN: &str = ".class.parlor";

    /// The name by which a server's certificate says which class it is serving.
    pub fn to_dns_name(self) -> String {
        format!("{self}{}", Self::DOMAIN)
    }

    pub fn from_dns_name(name: &str) -> Option<Self> {
        hex::FromHex::from_hex(name.strip_suffix(Self::DOMAIN)?).ok().map(Self)
    }
}

impl FromStr for ClassName {
    type Err = ClassNameError;

    fn from_str(typed: &str) -> Result<Self, ClassNameError> {
        let printable = Text::lossy(trim(typed));
        let name = Vec::from_iter(printable.as_str().split_whitespace()).join(" ");
        let fits = (1..=Self::MAX_CHARS).contains(&name.chars().count());
        fits.then(|| Self(Text::lossy(&name))).ok_or(ClassNameError)
    }
}

impl TryFrom<String> for ClassName {
    type Error = ClassNameError;

    fn try_from(name: String) -> Result<Self, ClassNameError> {
        name.parse()
    }
}

impl fmt::Display for ClassName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Display for ClassId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&hex::encode(self.0))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("A class's name has 1 to {} characters, such as Period 3.", ClassName::MAX_CHARS)]
pub struct ClassNameError;

#[cfg(test)]
mod tests {
    use super::*;

    fn id(typed: &str) -> ClassId {
        typed.parse::<ClassName>().unwrap().id()
    }

    #[test]
    fn letter_case_spaces_and_a_phones_marks_make_no_second_class() {
        for typed in ["period3", " PERIOD   3\r", "Ｐｅｒｉｏｄ\u{3000}３", "\u{feff}Period\u{a0}3"]
        {
            assert_eq!(id(typed), id("Period 3"), "{typed}");
        }
        assert_eq!(id("Ms O’Neil – 7e\u{301}"), id("ms o'neil - 7é"));
        assert_ne!(id("Period 3"), id("Period 4"));
        assert_ne!(id("7/B"), id("7B"));
    }

    /// The start of the SHA-256 of `period3`.
    #[test]
    fn an_id_never_changes_and_comes_back_from_a_certificate() {
        assert_eq!(id("Period 3").to_dns_name(), "85578e5848b7f2a2.class.parlor");
        assert_eq!(ClassId::from_dns_name(&id("..").to_dns_name()), Some(id("..")));
        assert_eq!(["parlor", "../x.class.parlor"].map(ClassId::from_dns_name), [None, None]);
    }

    #[test]
    fn a_name_that_is_blank_or_too_long_is_refused() {
        for typed in ["", " \t", "\u{202e}", &"x".repeat(41)] {
            assert_eq!(typed.parse::<ClassName>(), Err(ClassNameError));
        }
    }
}
