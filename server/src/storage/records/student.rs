//! A student on the class list, and which names that someone types could be theirs.

use parlor_protocol::{Player, Text, plain_punctuation, tidy};
use unicode_normalization::UnicodeNormalization;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Student {
    /// With the first name first, unless it `is_unordered`.
    pub(crate) name: Text,
    /// The list did not say which part is the first name.
    pub(crate) is_unordered: bool,
    pub(crate) words: Words,
}

/// A row of the class list as it is stored.
#[derive(Clone, Debug)]
pub(crate) struct Listed {
    pub(crate) id: u32,
    pub(crate) student: Student,
    pub(crate) player: Option<Player>,
}

/// A name's words, without letter case, accents or punctuation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Words(pub(crate) Vec<String>);

/// How well a typed name fits a student. The lesser is the better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Fit {
    Whole,
    /// The first name, and perhaps more, as in `Ann` or `Ann L`.
    Start,
}

/// Letters that have no accent to take off, as they are typed on a keyboard that lacks them.
const PLAIN_LETTERS: [(char, &str); 8] = [
    ('ß', "ss"),
    ('æ', "ae"),
    ('œ', "oe"),
    ('ø', "o"),
    ('đ', "d"),
    ('ð', "d"),
    ('ł', "l"),
    ('ı', "i"),
];

impl Student {
    pub(crate) fn new(name: Text, is_unordered: bool) -> Self {
        Self { words: Words::of(name.as_str()), name, is_unordered }
    }

    pub(crate) fn is_the_same_as(&self, other: &Self) -> bool {
        self.fit(&other.words) == Some(Fit::Whole)
    }

    pub(crate) fn fit(&self, Words(typed): &Words) -> Option<Fit> {
        let own = &self.words.0;
        let from = |start: usize| own[start..].iter().chain(&own[..start]);
        let is_whole = |start| {
            from(start).flat_map(|it| it.bytes()).eq(typed.iter().flat_map(|it| it.bytes()))
        };
        // A whole name can be typed with its last name first, and with or without its spaces.
        if (0..own.len()).any(is_whole) {
            return Some(Fit::Whole);
        }
        let starts = if self.is_unordered { own.len() } else { 1 };
        (0..starts).any(|start| begins(from(start), typed)).then_some(Fit::Start)
    }
}

impl Words {
    pub(crate) fn of(name: &str) -> Self {
        let is_an_accent = |c: &char| ('\u{300}'..='\u{36f}').contains(c);
        let text: String =
            plain_punctuation(&tidy(name)).nfkd().filter(|c| !is_an_accent(c)).collect();
        let text =
            PLAIN_LETTERS.iter().fold(text, |text, (letter, plain)| text.replace(*letter, plain));
        let text = text.replace('\'', "");
        let words = text.split(|c: char| c.is_whitespace() || c.is_ascii_punctuation());
        Self(words.filter(|word| !word.is_empty()).map(str::to_owned).collect())
    }
}

/// The student whom a name fits better than any other.
pub(crate) fn only_fit<'a>(name: &str, list: &'a [Listed]) -> Option<(Fit, &'a Listed)> {
    let typed = Words::of(name);
    let mut fits: Vec<_> =
        list.iter().filter_map(|it| Some((it.student.fit(&typed)?, it))).collect();
    fits.sort_by_key(|&(fit, _)| fit);
    match fits[..] {
        [(best, _), (next, _), ..] if best == next => None,
        _ => fits.first().copied(),
    }
}

/// Whether `typed` starts with the first name, and any more of it abbreviates later names in order.
fn begins<'a>(mut own: impl Iterator<Item = &'a String>, typed: &[String]) -> bool {
    let Some((first, rest)) = typed.split_first() else { return false };
    // `Minjun` is the first name of `Min-jun Kim`.
    let mut left = first.as_str();
    while !left.is_empty() {
        match own.next().and_then(|word| left.strip_prefix(word.as_str())) {
            Some(after) => left = after,
            None => return false,
        }
    }
    let abbreviates = |part: &str, word: &str| {
        word.strip_prefix(part).is_some_and(|cut| !cut.starts_with(|c: char| c.is_ascii_digit()))
    };
    rest.iter().all(|part| own.any(|word| abbreviates(part, word)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_typed_name_finds_the_one_student_whom_it_fits() {
        let names = "José García López; Emma Smith; Emma Stone; Ann Adams; Min-jun Kim; Søren O’Neil; \
            Mary Ann Wu; Student 1; Student 10; Student 30; Nguyễn Đức; 李雷; Maximiliano Hernandez; Lee Cy";
        let listed = |name: &str| {
            let student = Student::new(Text::lossy(name), name == "Lee Cy");
            Listed { id: 0, student, player: None }
        };
        let list: Vec<Listed> = names.split("; ").map(listed).collect();
        let found = |typed| only_fit(typed, &list).map(|(_, it)| it.student.name.as_str());
        for (student, spellings) in [
            ("José García López", &["JOSE", "jose garcia", "José López", "Garcia Lopez, Jose"][..]),
            ("Emma Stone", &["emma stone", "Emma St.", "Stone Emma", "EmmaStone"]),
            ("Min-jun Kim", &["Minjun", "min jun", "Kim Min-Jun"]),
            ("Søren O’Neil", &["soren", "Soren ONeil", "SØREN O'NEIL"]),
            ("Mary Ann Wu", &["Mary", "Mary Ann", "Maryann W"]),
            ("Student 1", &["student 1"]),
            ("Nguyễn Đức", &["nguyen duc"]),
            ("李雷", &["李雷"]),
            ("Maximiliano Hernandez", &["Maximiliano Hernande"]),
            ("Lee Cy", &["Cy", "Cy L", "Lee"]),
        ] {
            spellings.iter().for_each(|typed| assert_eq!(found(typed), Some(student), "{typed}"));
        }
        for typed in
            ["Emma", "Emma S", "Anna", "An", "Ann 2", "Adams", "Student 3", "李蕾", "🎲", "..."]
        {
            assert_eq!(found(typed), None, "{typed}");
        }
    }
}
