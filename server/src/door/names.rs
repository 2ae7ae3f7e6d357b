use parlor_protocol::Name;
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
        let plain = plain(name);
        Self { spelling: plain.to_uppercase().to_lowercase().nfkc().collect(), look: look(&plain) }
    }
}

/// Whether a line that starts with this name could pass for the house speaking.
pub(crate) fn poses_as_the_house(name: &Name) -> bool {
    let is = |word: &str, role: &str| look(word) == look(role) || word.to_lowercase() == role;
    let plain = plain(name);
    let mut words = plain.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let first = words.find(|word| !is(word, "the")).unwrap_or_default();
    ["dealer", "computer", "host"].iter().any(|role| is(first, role))
        || look(&plain).starts_with(&look("game over"))
}

/// A name such as `Ann 2`, shortened as needed.
pub(super) fn numbered(name: &str, number: u32) -> Option<Name> {
    let suffix = format!(" {number}");
    let stem: String = name.chars().take(Name::MAX_CHARS - suffix.len()).collect();
    format!("{stem}{suffix}").parse().ok()
}

fn plain(name: &Name) -> String {
    let visible: String = name.visible().nfkc().collect();
    visible.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn look(text: &str) -> String {
    skeleton(&skeleton(text).collect::<String>().to_lowercase()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn clash(first: &str, second: &str) -> bool {
        let [first, second] = [first, second].map(|name| NameKeys::of(&name.parse().unwrap()));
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
    fn different_names_do_not() {
        for (name, other) in [("Ann", "Anna"), ("Zoe", "Zoë"), ("Ali", "All"), ("李雷", "李蕾")]
        {
            assert!(!clash(name, other), "{other}");
        }
    }

    #[test]
    fn no_one_is_the_dealer_the_computer_or_the_host() {
        let poses = |name: &str| poses_as_the_house(&name.parse().unwrap());
        for name in
            ["Dealer", "DEALER", "Dea1er", "Соmputer", "the host", "[host]", "Dealer busts."]
        {
            assert!(poses(name), "{name}");
        }
        assert!(!["Hostetler", "Theo", "Ghost", "The"].into_iter().any(poses));
    }
}
