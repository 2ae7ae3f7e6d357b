//! Names that would spoof a line. Most lines start with a name, so a name can start them falsely.

use icu_properties::props::{BidiMirrored, BinaryProperty};
use unicode_normalization::char::is_combining_mark;
use unicode_security::{MixedScript, skeleton};

use crate::values::code::TableCode;

/// Those who speak under a label, as in `[chat] Ann: hello`.
const LABELS: &[&str] = &["chat", "host", "tournament"];

/// What the games say that a player does, as in `Ann busts.`
const MOVES: &[&str] = &[
    "bets", "busts", "cashes", "draws", "holds", "leaves", "loses", "rolls", "sits", "stands",
    "ties", "wins",
];

/// Verbs that a nickname may have too. It takes a full stop to make a line of them.
const COMMON_VERBS: &[&str] = &[
    "are", "closes", "ends", "forfeits", "has", "is", "joins", "leads", "needs", "plays", "share",
];

/// Whether a line that starts with `name` could pass for chat, the host's words or the game's.
pub(super) fn spoofs_a_line(name: &str) -> bool {
    let words = name.split(' ').map(|word| word.trim_matches(is_punctuation));
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    has_a_label(name)
        || name.split(' ').any(ends_a_label_or_a_question)
        || tells_of_play(name, &words)
        || is_a_heading(name, &words)
}

fn has_a_label(name: &str) -> bool {
    let is_a_label =
        |word: &str| is_one_of(word, LABELS) || is_one_of(&word.to_lowercase(), LABELS);
    // Brackets of every shape are among the characters that right-to-left text mirrors.
    name.chars().any(BidiMirrored::for_char) && name.split(is_punctuation).any(is_a_label)
}

/// Letter case counts, since the games write `Ann rolls` and a person writes `Charles Rolls`.
fn tells_of_play(name: &str, words: &[&str]) -> bool {
    let has_verb = |verbs| words.iter().skip(1).any(|word| is_one_of(word, verbs));
    has_verb(MOVES) || (has_verb(COMMON_VERBS) && skeleton(name).any(|c| c == '.'))
}

fn is_a_heading(name: &str, words: &[&str]) -> bool {
    match words {
        [first, code, ..] if is_one_of(first, &["Table"]) => code.parse::<TableCode>().is_ok(),
        [first, number, ..] if is_one_of(first, &["Round", "Game", "Match"]) => {
            number.parse::<u32>().is_ok()
        }
        _ => name.split_inclusive('.').next().is_some_and(|start| is_one_of(start, &["Goodbye."])),
    }
}

/// No name has `:` or `>`, but other characters look like them.
fn ends_a_label_or_a_question(word: &str) -> bool {
    let looks_like_one = |c: &char| skeleton(&c.to_string()).any(|c| matches!(c, ':' | '>'));
    // Some are letters of a script, as at the end of `रामः`. `ː` counts as a letter of every script.
    let is_a_letter = |c: char| c != 'ː' && (c.is_alphabetic() || is_combining_mark(c));
    word.chars().filter(looks_like_one).any(|c| !(is_a_letter(c) && word.is_single_script()))
}

fn is_punctuation(c: char) -> bool {
    !c.is_alphanumeric()
}

/// Letters that look alike count as the same.
fn is_one_of(word: &str, list: &[&str]) -> bool {
    list.iter().any(|listed| skeleton(word).eq(skeleton(listed)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(expected: bool, names: &[&str]) {
        for name in names {
            assert_eq!(spoofs_a_line(name), expected, "{name}");
        }
    }

    #[test]
    fn a_label_in_any_brackets_or_letters_spoofs() {
        check(true, &["[chat] Ann", "[CHAT]Ann", "[ сhаt ] Ann", "【chat】Ann", "\"[chat] Ann\""]);
        check(true, &["[tournament]", "Ann (the host)"]);
    }

    #[test]
    fn so_does_what_looks_like_a_colon_or_the_end_of_a_question() {
        check(true, &["Ann꞉ I give up", "Ann∶ hi", "Аняː да", "Annः hi", "Bet›", "Betᐳ"]);
    }

    #[test]
    fn so_do_the_lines_of_the_games() {
        check(true, &["Ann wins 21 to 0.", "Ann busts", "Ann ro11s 1", "Ben sits down."]);
        check(true, &["The point is 8.", "The table closes.", "You are watching.", "Goodbye."]);
        check(true, &["Ann leads with $5.", "Ann forfeits it.", "No one wins"]);
        check(true, &["Table KQ7M", "Round 1 of 2.", "-- Game 2 --", "Match 1"]);
    }

    #[test]
    fn ordinary_names_do_not() {
        check(false, &["Chat Noir", "[2B] Ann", "Ann (2)", "Charles Rolls", "wins", "Bob is cool"]);
        check(
            false,
            &["O'Neil Jr.", "mr. t", "Table 4", "Game Boy", "Goodbye Kitty", "never_holds"],
        );
        check(false, &["रामः Rao", "ᐳᓚ", "«Аня»", "李雷", "🎲"]);
    }
}
