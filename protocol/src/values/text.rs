use std::fmt;
use std::str::FromStr;

use icu_properties::props::{BinaryProperty, DefaultIgnorableCodePoint};
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use unicode_normalization::UnicodeNormalization;

/// One line of text from a peer, with nothing in it that a terminal or a log would act on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(try_from = "String")]
pub struct Text(String);

impl Text {
    /// Enough for a remark, and too little to push a game off the screen.
    pub const MAX_CHARS: usize = 300;

    /// Makes any text safe to show, by dropping what is unsafe and cutting what is too long.
    pub fn lossy(text: &str) -> Self {
        Self(printable(text).take(Self::MAX_CHARS).collect())
    }

    /// The text, which is safe to print.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Its characters, but for those that take up no room.
    pub fn visible(&self) -> impl Iterator<Item = char> {
        self.0.chars().filter(|&c| !is_invisible(c))
    }

    /// Whether a reader would see nothing.
    pub fn is_blank(&self) -> bool {
        self.visible().all(char::is_whitespace)
    }
}

impl FromStr for Text {
    type Err = TextError;

    fn from_str(text: &str) -> Result<Self, TextError> {
        match printable(text).count() {
            length if length > Self::MAX_CHARS => Err(TextError { length }),
            _ => Ok(Self::lossy(text)),
        }
    }
}

impl TryFrom<String> for Text {
    type Error = TextError;

    fn try_from(text: String) -> Result<Self, TextError> {
        text.parse()
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// A line that is too long to be a [`Text`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("That is {length} characters. Keep it to {}.", Text::MAX_CHARS)]
pub struct TextError {
    length: usize,
}

/// A password or a PIN. It has no `Display` and a blank `Debug`, so that no log can show it.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(from = "String")]
pub struct Secret(String);

impl Secret {
    /// The secret itself. Never log it.
    pub fn reveal(&self) -> &str {
        &self.0
    }
}

impl From<String> for Secret {
    /// Two keyboards may spell one accent differently, and a pasted word brings spaces with it.
    fn from(typed: String) -> Self {
        let normal: String = trim(&typed).nfkc().take(Text::MAX_CHARS).collect();
        // Normalising and cutting can bare new spaces, which a second reading would then drop.
        Self(trim(&normal).to_owned())
    }
}

impl fmt::Debug for Secret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Secret(..)")
    }
}

/// Joiners, fillers and selectors. Persian and emoji need some of them, so they are allowed.
///
/// Stored names are compared without these, so the set must never change. It differs from Unicode's
/// by the blank Braille pattern, which shows nothing, and by nine code points that have no meaning.
pub(super) fn is_invisible(c: char) -> bool {
    match c {
        '\u{2800}' => true,
        '\u{fff0}'..='\u{fff8}' => false,
        c => DefaultIgnorableCodePoint::for_char(c),
    }
}

/// A typed answer without its letter case, surrounding spaces, CR or byte-order mark.
pub fn tidy(typed: &str) -> String {
    trim(&typed.nfkc().collect::<String>()).to_lowercase()
}

pub(super) fn trim(typed: &str) -> &str {
    typed.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}')
}

/// Whether `c` can move a cursor, break a line or turn the direction of the text around it.
///
/// The list is fixed, not looked up, so that what one release stores the next one still accepts.
pub(super) fn is_unsafe(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}')
        || matches!(c, '\u{2066}'..='\u{206f}' | '\u{feff}' | '\u{fff9}'..='\u{fffb}')
}

fn printable(text: &str) -> impl Iterator<Item = char> {
    text.chars().map(|c| if c.is_whitespace() { ' ' } else { c }).filter(|&c| !is_unsafe(c))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_line_breaks_and_direction_marks_are_taken_out() {
        let text: Text = "a\x1b[2J\u{9b}b\nc\u{202e}d\u{2066}\x07".parse().unwrap();
        assert_eq!(text.as_str(), "a[2Jb cd");
    }

    #[test]
    fn length_is_counted_in_characters() {
        assert!("語".repeat(300).parse::<Text>().is_ok());
        assert_eq!("x".repeat(301).parse::<Text>(), Err(TextError { length: 301 }));
    }

    #[test]
    fn a_secret_is_the_same_however_often_it_is_read() {
        for typed in ["\u{b4}open".to_owned(), format!("{} cut", "x".repeat(299))] {
            let secret = Secret::from(typed);
            assert_eq!(Secret::from(secret.reveal().to_owned()), secret);
        }
    }

    #[test]
    fn a_secret_never_shows() {
        assert_eq!(format!("{:?}", Secret::from("swordfish".to_owned())), "Secret(..)");
    }
}
