//! What is rude. rustrict judges that, once the words that it is known to misread are set aside.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::sync::LazyLock;

use parlor_protocol::{Name, tidy};
use rustrict::{Censor, CensorStr, Type};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::room::lobby::table_codes::is_fit_to_deal;

static REAL_NAMES: LazyLock<BTreeSet<&str>> = LazyLock::new(|| {
    let lines = include_str!("real_names.txt").lines().filter(|line| !line.starts_with('#'));
    lines.flat_map(str::split_whitespace).collect()
});

/// Armenian to Georgian, with Hebrew, Arabic, Thai and the scripts of India. rustrict reads their
/// letters as look-alikes of Latin ones, and so finds English words in ordinary names.
const MISREAD_SCRIPTS: RangeInclusive<char> = '\u{530}'..='\u{10ff}';
/// It joins with no neighbour to make a word.
const HARMLESS: &str = "name";

/// Across words, only what takes up whole ones counts: `f u c k`, but not `Adam N` or `Ng Ali`.
pub(super) fn is_a_rude_name(name: &Name) -> bool {
    /// No name holds it.
    const RUDE: char = '\0';
    let name = without_innocent_words(&String::from_iter(name.visible()), &BTreeSet::new());
    let mut censor = Censor::from_str(&name);
    censor.with_censor_replacement(RUDE).with_censor_first_character_threshold(Type::ANY);
    let is_all_rude = |word: &str| word.contains(RUDE) && !word.contains(char::is_alphanumeric);
    name.split(' ').any(CensorStr::is_inappropriate) || censor.censor().split(' ').any(is_all_rude)
}

/// `allowed` are names as `Name::folded` gives them.
pub(super) fn is_a_rude_line(line: &str, allowed: &BTreeSet<String>) -> bool {
    without_innocent_words(line, allowed).is_inappropriate()
}

fn without_innocent_words(line: &str, allowed: &BTreeSet<String>) -> String {
    let is_a_separator = |c: char| c.is_whitespace() || ",.!?-'’\"():".contains(c);
    let parts: Vec<&str> = line.split_inclusive(is_a_separator).collect();
    let word_at =
        |at: usize| parts.get(at).map_or("", |part| part.trim_end_matches(is_a_separator));
    // Dice, as in `4 5 5`. One digit among letters may be a disguise.
    let is_a_number = |at: usize| word_at(at).parse::<u32>().is_ok();
    let is_among_numbers =
        |at: usize| is_a_number(at) && [at.wrapping_sub(1), at + 1].into_iter().any(is_a_number);
    let judged = |(at, part): (usize, &&str)| match is_innocent(word_at(at), allowed)
        || is_among_numbers(at)
    {
        true => format!("{HARMLESS}{}", &part[word_at(at).len()..]),
        false => (*part).to_owned(),
    };
    parts.iter().enumerate().map(judged).collect()
}

fn is_innocent(word: &str, allowed: &BTreeSet<String>) -> bool {
    let word = tidy(word);
    let unaccented: String = word.nfkd().filter(|&c| !is_combining_mark(c)).collect();
    REAL_NAMES.contains(unaccented.as_str())
        || allowed
            .iter()
            .flat_map(|name| name.split([' ', '-', '\'']))
            .any(|it| it == word && !it.is_empty())
        || word.parse().is_ok_and(is_fit_to_deal)
        || (word.chars().count() > 1 && word.chars().all(|c| MISREAD_SCRIPTS.contains(&c)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn misjudged(names: &str, are_rude: bool) -> Vec<&str> {
        names.split(", ").filter(|it| is_a_rude_name(&it.parse().unwrap()) != are_rude).collect()
    }

    #[test]
    fn rude_names_are_seen_through_any_disguise() {
        let rude = "sh1t, f u c k, F.U.C.K, ＦＵＣＫ, fück, fu\u{200b}ck, shi t, Hit Ler, Mr fu ck 2, b1tch, xXfuckXx, \
            Shitlord, Dickhead, Big Dick, Phuck, Hitler, KKK, Penis X, Dickson sh1t, сосk, fck [bot]";
        assert_eq!(misjudged(rude, true), [""; 0]);
    }

    #[test]
    fn real_names_get_in_however_they_are_typed() {
        let real = "Cassandra, Hassan, Dickson, Phuc, Shital, Assunção, PHÚC, shital patel, \
            Assuncao, Nguyễn Hoàng Phúc, Dickson-Smith, Debra Hoffman, Nasir, Pooja Kumar, Adam N, \
            Anna L., Ana L, Natasha T, Ng Ali, Phuc 2, София, თამარ, ศศิธร, 李明, José, =1+1, hold20 [bot]";
        assert_eq!(misjudged(real, false), [""; 0]);
    }

    #[test]
    fn talk_of_the_games_and_of_classmates_is_not_rude() {
        let allowed = BTreeSet::from(["dick van dyke".to_owned()]);
        for line in [
            "anyone for craps?",
            "I hit on 16 and bust",
            "you pig",
            "I rolled 4 5 5",
            "bet $55, won 69 to 42",
            "Good game, Shital!",
            "that's Dickson's table",
            "join 9P9P",
            "well played Dick",
        ] {
            assert!(!is_a_rude_line(line, &allowed), "{line}");
        }
        for line in ["well played dickhead", "Shital is sh1t", "f-u-c-k this", "s h 1 t"] {
            assert!(is_a_rude_line(line, &allowed), "{line}");
        }
    }

    #[test]
    fn the_listed_names_are_spelled_as_they_are_looked_up() {
        let is_found = |name: &&&str| is_innocent(name, &BTreeSet::new());
        assert_eq!(REAL_NAMES.iter().find(|name| !is_found(name)), None);
    }
}
