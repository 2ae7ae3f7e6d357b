//! Keyboard layouts. A terminal sends the letter that was typed, and not which key typed it.

use parlor_protocol::tidy;

/// Rows of keys on other layouts, each with the same keys on QWERTY.
const KEY_POSITIONS: &[(&str, &str)] = &[
    // Russian
    ("йцукенгшщз", "qwertyuiop"),
    ("фывапролд", "asdfghjkl"),
    ("ячсмить", "zxcvbnm"),
    // Where Ukrainian and Belarusian differ from it
    ("іў", "so"),
    // Greek. Its Q types a semicolon, which a Latin layout has on another key.
    ("ςερτυθιοπ", "wertyuiop"),
    ("ασδφγηξκλ", "asdfghjkl"),
    ("ζχψωβνμ", "zxcvbnm"),
];

/// The shortcut that a typed character stands for: its key on a Latin layout, with no Caps Lock.
pub fn latin_key(typed: char) -> char {
    let small = typed.to_lowercase().next().unwrap_or(typed);
    let mut keys = KEY_POSITIONS.iter().flat_map(|(row, latin)| row.chars().zip(latin.chars()));
    keys.find(|&(letter, _)| letter == small).map_or(small, |(_, latin)| latin)
}

/// As [`tidy`], but an answer of one letter is a shortcut, and so is read by [`latin_key`].
pub fn tidy_answer(typed: &str) -> String {
    let tidied = tidy(typed);
    tidied.parse().map_or(tidied, |letter| latin_key(letter).to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shortcut_is_the_same_key_on_every_layout_and_with_caps_lock() {
        for typed in ["rhynsvl", "RHYNSVL", "крнтымд", "КРНТІМД", "ρηυνσωλ", "ΡΗΥΝΣΩΛ"]
        {
            assert_eq!(typed.chars().map(latin_key).collect::<String>(), "rhynsvl", "{typed}");
        }
        assert_eq!("1/?;.é山".chars().map(latin_key).collect::<String>(), "1/?;.é山");
    }

    #[test]
    fn every_row_has_a_latin_key_for_each_of_its_own() {
        for (row, latin) in KEY_POSITIONS {
            assert_eq!(row.chars().map(latin_key).collect::<String>(), *latin);
        }
    }

    #[test]
    fn a_word_is_text_and_keeps_its_letters() {
        assert_eq!([" К\r", "Нет", ""].map(tidy_answer), ["r", "нет", ""]);
    }
}
