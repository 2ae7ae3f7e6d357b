use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use icu_properties::props::{BinaryProperty, DefaultIgnorableCodePoint};
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::text::{is_unsafe, trim};

/// What a player is called: 1 to 20 characters in any script. It is a label, and proves nothing.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Name(Arc<str>);

impl Name {
    /// Four names fit side by side on an 80-column screen.
    pub const MAX_CHARS: usize = 20;

    /// How the name of a program ends, so that every list and sentence marks it as one.
    pub const BOT_MARK: &str = " [bot]";

    /// Whether the player says that it is a program.
    pub fn is_bot(&self) -> bool {
        self.0.ends_with(Self::BOT_MARK)
    }

    /// The name as it is shown.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The characters that leave a mark on the screen.
    pub fn visible(&self) -> impl Iterator<Item = char> {
        self.0.chars().filter(|&c| !is_invisible(c))
    }
}

impl FromStr for Name {
    type Err = NameError;

    fn from_str(typed: &str) -> Result<Self, NameError> {
        let typed = trim(typed);
        if typed.chars().any(is_unsafe) {
            return Err(NameError::Unprintable);
        }
        let words: Vec<&str> = typed.split_whitespace().collect();
        let name = Self(words.join(" ").nfc().collect::<String>().into());
        // With these a name could pass for an amount, a table's heading or a question.
        if name.0.nfkc().any(|c| matches!(c, '$' | ':' | '>')) {
            return Err(NameError::Punctuation);
        }
        if name.0.chars().count() > Self::MAX_CHARS {
            return Err(NameError::TooLong);
        }
        if name.visible().all(|c| c == ' ' || is_combining_mark(c)) {
            return Err(NameError::Empty);
        }
        Ok(name)
    }
}

impl TryFrom<String> for Name {
    type Error = NameError;

    fn try_from(name: String) -> Result<Self, NameError> {
        name.parse()
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// Why some text is not a [`Name`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NameError {
    #[error("A name needs at least one visible character. Type what classmates call you.")]
    Empty,
    #[error("A name has at most {} characters. Try a shorter one.", Name::MAX_CHARS)]
    TooLong,
    #[error("A name cannot contain $, : or >. Leave them out.")]
    Punctuation,
    #[error("A name cannot contain control or direction characters. Type it instead of pasting.")]
    Unprintable,
}

/// Joiners, fillers and selectors. Persian and emoji need some of them, so they are allowed.
///
/// Stored names are compared without these, so the set must never change. It differs from Unicode's
/// by the blank Braille pattern, which shows nothing, and by nine code points that have no meaning.
fn is_invisible(c: char) -> bool {
    match c {
        '\u{2800}' => true,
        '\u{fff0}'..='\u{fff8}' => false,
        c => DefaultIgnorableCodePoint::for_char(c),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(typed: &str) -> Result<String, NameError> {
        typed.parse::<Name>().map(|name| name.to_string())
    }

    #[test]
    fn any_script_works() {
        for name in ["Zoë", "李雷", "Дима", "علی\u{200c}رضا", "अनुष्का", "O'Neil Jr.", "🎲"]
        {
            assert_eq!(parse(name).as_deref(), Ok(name));
        }
    }

    #[test]
    fn spaces_and_accents_are_put_in_one_form() {
        assert_eq!(parse("\u{feff} Zoe\u{308}   Lee\r").as_deref(), Ok("Zoë Lee"));
    }

    /// A newer Unicode must not give a stored name another key.
    #[test]
    fn the_invisible_characters_are_those_that_names_were_stored_without() {
        let stored_without = [
            0xad..=0xad,
            0x34f..=0x34f,
            0x115f..=0x1160,
            0x17b4..=0x17b5,
            0x180b..=0x180f,
            0x200b..=0x200d,
            0x2060..=0x2065,
            0x2800..=0x2800,
            0x3164..=0x3164,
            0xfe00..=0xfe0f,
            0xffa0..=0xffa0,
            0x1bca0..=0x1bca3,
            0x1d173..=0x1d17a,
            0xe0000..=0xe0fff,
        ];
        let allowed = ('\0'..=char::MAX).filter(|&c| !is_unsafe(c));
        let invisible: Vec<u32> = allowed.filter(|&c| is_invisible(c)).map(u32::from).collect();
        assert_eq!(invisible, stored_without.into_iter().flatten().collect::<Vec<_>>());
    }

    #[test]
    fn bad_names_say_why() {
        assert_eq!(parse(" "), Err(NameError::Empty));
        assert_eq!(parse("\u{200b}\u{3164}\u{301}"), Err(NameError::Empty));
        assert_eq!(parse(&"x".repeat(21)), Err(NameError::TooLong));
        assert_eq!(parse("Bet>"), Err(NameError::Punctuation));
        assert_eq!(parse("Table\u{ff1a}"), Err(NameError::Punctuation));
        assert_eq!(parse("A\x1b[31m"), Err(NameError::Unprintable));
        assert_eq!(parse("A\u{202e}nn"), Err(NameError::Unprintable));
    }
}
