//! Smart punctuation: what a phone puts in place of the apostrophe, quote or dash that was typed.

/// Each plain mark, and what keyboards type for it.
///
/// These are for text that has been tidied, in which `´` has become a space and an accent.
pub const SMART_PUNCTUATION: &[(&str, &[&str])] = &[
    ("'", &["’", "‘", "‚", "‛", "ʼ", "ʻ", "′", "`", " \u{301}"]),
    ("\"", &["”", "“", "„", "‟", "«", "»"]),
    ("-", &["–", "—", "‐", "‒", "―", "−"]),
];

/// Tidied text with its smart punctuation made plain.
pub fn plain_punctuation(tidied: &str) -> String {
    let mut text = tidied.to_owned();
    for (plain, smart) in SMART_PUNCTUATION {
        text = smart.iter().fold(text, |text, smart| text.replace(smart, plain));
    }
    // A phone makes one long dash of two hyphens, so their number cannot count.
    let mut letters: Vec<char> = text.chars().collect();
    letters.dedup_by(|next, last| (*last, *next) == ('-', '-'));
    String::from_iter(letters)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::values::text::tidy;

    #[test]
    fn what_a_phone_substitutes_is_put_back() {
        let spellings = [
            ("o'neil", ["O’Neil", "O‘Neil", "Oʼneil", "O´Neil"]),
            ("\"al\"", ["“Al”", "„Al“", "«Al»", "＂Al＂"]),
            ("jo-jo", ["Jo–Jo", "Jo—Jo", "Jo--Jo", "Jo\u{2011}Jo"]),
            ("zoë ann...", ["Zoë Ann…", "Zoe\u{308} Ann...", "Zoë\u{a0}Ann…", "ZOË ANN..."]),
        ];
        for (plain, typed) in spellings {
            assert_eq!(typed.map(|typed| plain_punctuation(&tidy(typed))), [plain; 4]);
        }
    }
}
