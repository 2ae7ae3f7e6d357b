mod spoofing;

use std::borrow::Cow;
use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;
use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize, Serializer};
use spoofing::spoofs_a_line;
use ts_rs::TS;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::punctuation::plain_punctuation;
use super::text::{is_invisible, is_unsafe, tidy, trim};

/// What a player is called: 1 to 20 characters in any script. It is a label, and proves nothing.
#[derive(Clone, Debug, Deserialize, TS)]
#[serde(try_from = "String")]
#[ts(type = "string")]
pub struct Name(Arc<Spelling>);

#[derive(Debug)]
struct Spelling {
    text: String,
    /// Every sentence asks, and finding out takes a good part of the time that a whole move does.
    is_misleading: OnceLock<bool>,
}

impl Name {
    /// Four names fit side by side on an 80-column screen.
    pub const MAX_CHARS: usize = 20;

    /// How the name of a program ends, so that every list and sentence marks it as one.
    pub const BOT_MARK: &str = " [bot]";

    /// What stands in the games of someone whom the host has erased.
    pub const FORMER: &str = "Former player";

    /// What this name becomes when it is erased. A bot keeps its mark, since the rules read that.
    pub fn erased(&self) -> Self {
        let mark = if self.is_bot() { Self::BOT_MARK } else { "" };
        format!("{}{mark}", Self::FORMER).parse().expect("it is short and plain")
    }

    /// Whether the player says that it is a program.
    pub fn is_bot(&self) -> bool {
        self.as_str().ends_with(Self::BOT_MARK)
    }

    /// The name as it is shown.
    pub fn as_str(&self) -> &str {
        &self.0.text
    }

    /// The characters that leave a mark on the screen.
    pub fn visible(&self) -> impl Iterator<Item = char> {
        self.as_str().chars().filter(|&c| !is_invisible(c))
    }

    /// The same for every way of typing the name: in any letter case, and on any keyboard.
    pub fn folded(&self) -> String {
        plain_punctuation(&tidy(&String::from_iter(self.visible())))
    }

    /// Which of `candidates` someone means who has typed this name.
    ///
    /// An old room may have two players whose names fold alike, so the closest spelling wins.
    pub fn find_among<T>(
        &self,
        candidates: impl IntoIterator<Item = T>,
        name_of: impl Fn(&T) -> &Self,
    ) -> Option<T> {
        let (folded, spelled) = (self.folded(), tidy(self.as_str()));
        let alike = candidates.into_iter().filter(|it| name_of(it).folded() == folded);
        alike.min_by_key(|it| tidy(name_of(it).as_str()) != spelled)
    }

    /// Whether a line that starts with this name could pass for chat, the host's or the game's.
    ///
    /// No new player gets such a name. It still parses, since old rooms have stored some.
    pub fn is_misleading(&self) -> bool {
        let own_part = || self.as_str().trim_end_matches(Self::BOT_MARK);
        // Some invisible characters take no room, and others show as a space.
        let as_shown = |gap| own_part().replace(is_invisible, gap).nfkc().collect::<String>();
        let check = || spoofs_a_line(&as_shown("")) || spoofs_a_line(&as_shown(" "));
        *self.0.is_misleading.get_or_init(check)
    }

    /// The name for the start of a line. One that would mislead there is in quotes.
    pub fn in_a_line(&self) -> Cow<'_, str> {
        if self.is_misleading() { format!("\"{self}\"").into() } else { self.as_str().into() }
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
        let text = words.join(" ").nfc().collect();
        let name = Self(Arc::new(Spelling { text, is_misleading: OnceLock::new() }));
        // With these a name could pass for an amount, a table's heading or a question.
        if name.as_str().nfkc().any(|c| matches!(c, '$' | ':' | '>')) {
            return Err(NameError::Punctuation);
        }
        if name.as_str().chars().count() > Self::MAX_CHARS {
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

impl PartialEq for Name {
    fn eq(&self, other: &Self) -> bool {
        self.as_str() == other.as_str()
    }
}

impl Eq for Name {}

impl PartialOrd for Name {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Name {
    fn cmp(&self, other: &Self) -> Ordering {
        self.as_str().cmp(other.as_str())
    }
}

impl Serialize for Name {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// Why some text is not a [`Name`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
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
    fn a_typed_name_finds_its_own_spelling_first_and_else_any_other() {
        let stored = ["O'Neil", "O’Neil", "Jo—Jo", "A\u{200b}nn"].map(|it| it.parse().unwrap());
        let found = ["o'neil", "o’neil", "O‘Neil", "Jo-Jo", "Ann", "ONeil"].map(|typed| {
            let typed: Name = typed.parse().unwrap();
            typed.find_among(stored.iter().zip(0..), |(name, _)| name).map(|(_, place)| place)
        });
        assert_eq!(found, [Some(0), Some(1), Some(0), Some(2), Some(3), None]);
    }

    #[test]
    fn a_misleading_name_is_stored_and_sent_as_it_is_but_starts_a_line_in_quotes() {
        for json in [r#""[chat] Ann""#, "\"［ch\u{200b}at］ Ann\"", "\"Ann\u{2800}wins\""] {
            let name: Name = serde_json::from_str(json).unwrap();
            assert_eq!(serde_json::to_string(&name).unwrap(), json);
            assert_eq!(name.in_a_line(), format!("\"{name}\""));
        }
        assert_eq!("Chat [bot]".parse::<Name>().unwrap().in_a_line(), "Chat [bot]");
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
