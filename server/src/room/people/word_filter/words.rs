//! What is rude. It goes by whole words, since most that is rude is also part of someone's name.

use std::collections::BTreeSet;
use std::ops::Range;

use parlor_protocol::plain_punctuation;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use unicode_security::skeleton;

use super::lists::{AFTER, ANYWHERE, BEFORE, INNOCENT_PARTS, INNOCENT_PHRASES, PHRASES, WHOLE};
use crate::room::lobby::table_codes::is_fit_to_deal;

/// No word in the lists is longer, so none is cut into more pieces.
const MOST_PIECES: usize = 12;
/// They can be part of a word.
const SIGNS: &str = "$!+<*#^&%@";
/// Each of these can hide any letter but the first.
const MASKS: &str = "*#^&%@";
/// Whatever these start is rude if it names a doer, as `cockblocker` does.
const BEFORE_A_DOER: [&str; 4] = ["arse", "ass", "cock", "dick"];

/// The words of `names` are innocent, such as those of the class list.
pub(super) fn is_rude<'a>(text: &str, names: impl Iterator<Item = &'a str>) -> bool {
    let names = BTreeSet::from_iter(names.flat_map(words_of));
    // A sign may stand for a letter, as in `sh!t`, or for a space, as in `s!h!i!t`.
    let with_gaps = text.replace(|c| SIGNS.contains(c), " ");
    text.contains(['🖕', '卐'])
        || has_a_rude_part(&words_of(text), &names)
        || (with_gaps != text && has_a_rude_part(&words_of(&with_gaps), &names))
}

fn has_a_rude_part(words: &[String], names: &BTreeSet<String>) -> bool {
    let mut is_innocent = Vec::from_iter(words.iter().map(|word| {
        (word.len() > 2 && names.contains(word)) || word.parse().is_ok_and(is_fit_to_deal)
    }));
    for phrase in INNOCENT_PHRASES.iter() {
        places_of(phrase, words).for_each(|place| is_innocent[place].fill(true));
    }
    let is_rude_from = |start: usize| {
        let ends = (start + 2..=words.len()).take(MOST_PIECES);
        let mut runs = ends.take_while(|&end| !is_innocent[end - 1]).map(|end| &words[start..end]);
        !is_innocent[start] && (is_a_rude_word(&words[start]) || runs.any(is_spaced_out))
    };
    PHRASES.iter().any(|phrase| places_of(phrase, words).next().is_some())
        || (0..words.len()).any(is_rude_from)
}

/// In small letters, with no accents. A sign that can stand for a letter stays in its word.
fn words_of(text: &str) -> Vec<String> {
    let text = String::from_iter(plain_punctuation(text).nfkd().filter(|&c| !is_combining_mark(c)));
    let words = text.split(|c: char| !c.is_alphanumeric() && c != '\'' && !SIGNS.contains(c));
    let words =
        words.map(|word| word.trim_matches(['!', '\'']).trim_start_matches(['*', '#', '^']));
    words.filter(|word| !word.is_empty()).map(in_latin_letters).collect()
}

/// A word that is all in another script is left alone, whatever it may look like.
fn in_latin_letters(word: &str) -> String {
    let is_mixed = word.contains(|c: char| c.is_ascii_alphabetic());
    let read = |c: char| match is_mixed && !c.is_ascii() {
        true => skeleton(&c.to_string()).filter(|&c| !is_combining_mark(c)).collect(),
        false => c.to_string(),
    };
    word.chars().map(read).collect::<String>().to_lowercase()
}

fn places_of(phrase: &str, words: &[String]) -> impl Iterator<Item = Range<usize>> {
    let length = phrase.split('-').count();
    let windows = words.windows(length).enumerate();
    let found = windows.filter(|(_, it)| it.iter().map(String::as_str).eq(phrase.split('-')));
    found.map(move |(start, _)| start..start + length)
}

fn is_a_rude_word(word: &str) -> bool {
    let is_part_of_an_innocent = |start: usize, end: usize| {
        let mut parts = INNOCENT_PARTS.iter().flat_map(|part| word.match_indices(part));
        parts.any(|(at, part)| at <= start && end <= at + part.len())
    };
    let holds = |rude: &&str, start: usize| {
        let rest = after(rude, &word.as_bytes()[start..]);
        rest.is_some_and(|rest| !is_part_of_an_innocent(start, word.len() - rest.len()))
    };
    let names_a_doer =
        |rest: &[u8]| rest.len() > 5 && rest.ends_with(b"er") && !b"aeiouy".contains(&rest[0]);
    !is_a_number(word)
        && (is_padded(word.as_bytes())
            || BEFORE_A_DOER.iter().filter_map(|it| after(it, word.as_bytes())).any(names_a_doer)
            || (0..word.len()).any(|start| ANYWHERE.iter().any(|rude| holds(rude, start))))
}

/// Whether these words are all of one rude word. `5 hit` is not, nor `Ana L`.
fn is_spaced_out(pieces: &[String]) -> bool {
    let word = pieces.concat();
    let is_letter_by_letter = pieces.len() > 2 && word.len() <= pieces.len() + 1;
    let is_mostly_letters = 2 * word.matches(char::is_alphabetic).count() > word.len();
    let ends_in_a_number =
        pieces.first().into_iter().chain(pieces.last()).any(|it| is_a_number(it));
    let is_one_of = |list: &[&str]| list.iter().any(|it| after(it, word.as_bytes()) == Some(&[]));
    is_mostly_letters
        && match is_letter_by_letter {
            true => is_one_of(&ANYWHERE) || is_one_of(&WHOLE),
            false => !ends_in_a_number && is_one_of(&ANYWHERE),
        }
}

/// With any sign or unit, as in `$55`, `53%` or `45s`.
fn is_a_number(word: &str) -> bool {
    let figure = word.strip_suffix(['s', 'x']).unwrap_or(word);
    figure.contains(|c: char| c.is_ascii_digit()) && !figure.contains(char::is_alphabetic)
}

/// Whether the word is a rude one with nothing before or after it but padding.
fn is_padded(word: &[u8]) -> bool {
    let starts = places_past_padding(word, &BEFORE).into_iter().map(|at| &word[at..]);
    starts
        .flat_map(|text| WHOLE.iter().filter_map(move |rude| Some((text, after(rude, text)?))))
        .any(|(text, rest)| {
            let is_only_digits = text[..text.len() - rest.len()].iter().all(u8::is_ascii_digit);
            !is_only_digits && places_past_padding(rest, &AFTER).contains(&rest.len())
        })
}

/// Every place in `text` that padding alone can reach, from its very start on.
fn places_past_padding(text: &[u8], padding: &[&str]) -> BTreeSet<usize> {
    let mut places = BTreeSet::from([0]);
    for (at, first) in text.iter().enumerate() {
        if places.contains(&at) {
            let run = text[at..].iter().take_while(|&c| c == first).count();
            let listed = padding.iter().filter(|it| text[at..].starts_with(it.as_bytes()));
            let filler = [first.is_ascii_digit().then_some(1), (run > 2).then_some(run)];
            let lengths = listed.map(|it| it.len()).chain(filler.into_iter().flatten());
            places.extend(lengths.map(|length| at + length));
        }
    }
    places
}

/// What is left of `text` if it starts with `word`, however that is disguised or stretched.
fn after<'a>(word: &str, mut text: &'a [u8]) -> Option<&'a [u8]> {
    for (at, run) in word.as_bytes().chunk_by(u8::eq).enumerate() {
        let is_hidden = |c: &u8| at > 0 && MASKS.as_bytes().contains(c);
        let (own, rest) = text.split_at_checked(run.len())?;
        own.iter().all(|c| is_hidden(c) || stands_for(*c, run[0])).then_some(())?;
        let stretch = rest.iter().take_while(|&c| own.last() == Some(c) && !is_hidden(c)).count();
        // A second n can make another word, as in `annal` and `Bonner`.
        let may_be_another = run == b"n" && stretch == 1;
        text = if may_be_another { rest } else { &rest[stretch..] };
    }
    Some(text)
}

fn stands_for(sign: u8, letter: u8) -> bool {
    let disguises: &[u8] = match letter {
        b'a' => b"4@",
        b'b' => b"8",
        b'c' => b"<",
        b'e' => b"3",
        b'g' => b"69",
        b'i' => b"1!lx",
        b'l' => b"1",
        b'o' => b"0",
        b's' => b"5$",
        b't' => b"7+",
        b'u' => b"vx",
        _ => b"",
    };
    sign == letter || disguises.contains(&sign)
}

#[cfg(test)]
mod tests;
