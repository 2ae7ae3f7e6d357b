//! The keys under which a name is stored. A name must give the same keys in every version.

use parlor_protocol::{Name, plain_punctuation};
use unicode_normalization::UnicodeNormalization;
use unicode_security::skeleton;

/// The two ways in which names can be the same. No two players share either.
///
/// One key cannot do both. `Ian` is spelled like `ian` and looks like `lan`, yet those two differ.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct NameKeys {
    /// The name without its letter case or compatibility forms.
    pub(crate) spelling: String,
    /// The name with look-alike letters made one.
    pub(crate) look: String,
}

impl NameKeys {
    pub(crate) fn of(name: &Name) -> Self {
        Self::of_text(&plain(name))
    }

    /// The keys without spaces or slight marks, so that `Ms. Rivera` cannot pass for `Ms Rivera`.
    /// An old room may have two players who share them.
    pub(crate) fn of_letters(name: &Name) -> Self {
        let text = plain_punctuation(&plain(name));
        let words = Vec::from_iter(text.split(is_slight).filter(|word| !word.is_empty()));
        let mut letters = words.first().map_or(text.clone(), ToString::to_string);
        for (at, pair) in words.windows(2).enumerate() {
            let is_a_digit = |c: char| c.is_ascii_digit();
            // `Paul A` is not `Paula`, and `3-4` is not `34`.
            let is_an_initial = at + 2 == words.len() && pair[0].len() > 1 && pair[1].len() == 1;
            let stays_apart = match pair[1].starts_with(is_a_digit) {
                true => pair[0].ends_with(is_a_digit),
                false => is_an_initial,
            };
            letters.extend([if stays_apart { " " } else { "" }, pair[1]]);
        }
        Self::of_text(&letters)
    }

    fn of_text(text: &str) -> Self {
        Self { spelling: text.to_uppercase().to_lowercase().nfkc().collect(), look: look(text) }
    }

    /// The spelling with plain punctuation. It is no stored key, since old rooms have players
    /// who share it, such as `Jo-Jo` and `Jo—Jo`.
    pub(crate) fn folded(&self) -> String {
        plain_punctuation(&self.spelling)
    }
}

/// Whether a reader would pass over it, as over a space or a full stop in any script.
fn is_slight(c: char) -> bool {
    let is_listed = |c| " .,;!?'\"-_·。、".contains(c);
    is_listed(c) || (!c.is_alphanumeric() && skeleton(&c.to_string()).all(is_listed))
}

/// A name without its invisible characters, compatibility forms or repeated spaces.
pub(crate) fn plain(name: &Name) -> String {
    let visible: String = name.visible().nfkc().collect();
    visible.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A form that is equal for texts that look alike, in either letter case.
pub(crate) fn look(text: &str) -> String {
    skeleton(&skeleton(text).collect::<String>().to_lowercase()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn clash(first: &str, second: &str) -> bool {
        let [first, second] =
            [first, second].map(|name| NameKeys::of_letters(&name.parse().unwrap()));
        first.spelling == second.spelling || first.look == second.look
    }

    #[test]
    fn names_that_read_or_look_the_same_clash() {
        for twin in ["ann", "ANN", "Аnn", "ΑΝΝ", "Ａｎｎ", "A\u{200b}nn", "Ann\u{3164}", "𝐀nn"]
        {
            assert!(clash("Ann", twin), "{twin}");
        }
        for (name, twin) in [("Ian", "lan"), ("Ian", "ian"), ("Вера", "вера"), ("Tom", "T0rn")]
        {
            assert!(clash(name, twin), "{twin}");
        }
        assert!(clash("Strauß", "STRAUSS") && clash("Zoë", "Zoe\u{308}"));
    }

    #[test]
    fn so_do_those_that_differ_only_in_spaces_or_punctuation() {
        for twin in
            ["Ms. Rivera", "MS.RIVERA", "MsRivera", "Ms_Rivera!", "Ms·Rivera。", "M.s Rivera"]
        {
            assert!(clash("Ms Rivera", twin), "{twin}");
        }
        for (name, twin) in [
            ("O'Neil", "Oʼneil"),
            ("O'Neil", "O´Neil"),
            ("Paul A", "paul a."),
            ("Ann 2", "Ann2"),
            ("JD", "J.D."),
        ] {
            assert!(clash(name, twin), "{twin}");
        }
    }

    #[test]
    fn different_names_do_not() {
        for (name, other) in [
            ("Ann", "Anna"),
            ("Zoe", "Zoë"),
            ("Ali", "All"),
            ("Paula", "Paul A."),
            ("3-4", "34"),
            ("=1+1", "+1+1"),
            ("...", "!!"),
            ("李雷", "李蕾"),
        ] {
            assert!(!clash(name, other), "{other}");
        }
    }
}
