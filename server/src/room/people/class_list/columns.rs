//! Finding the columns of a table that hold names, by their headings or else by what is in them.

use std::collections::BTreeSet;

use parlor_protocol::tidy;

/// A title or a note may stand above the headings.
const MOST_ROWS_ABOVE: usize = 10;
/// A heading is one of names only if each of its words is in these lists, so `Last access` is not.
const FIRST: &str = "first firstname given givenname forename forenames vorname prénom";
const LAST: &str = "last lastname family familyname surname surnames nachname apellido apellidos";
const NAME: &str = "name names fullname student students pupil pupils learner nom nombre";
const FILLERS: &str = "s and of full legal display sortable";

pub(super) type Row = Vec<String>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Columns {
    Whole(usize),
    /// The heading puts the last name first, though a name may have no comma to show where that ends.
    WholeWithLastFirst(usize),
    Apart {
        first: usize,
        last: usize,
    },
    /// Two halves of a name, in an order that nothing shows.
    Unordered(usize, usize),
}

impl Columns {
    pub(super) fn places(self) -> [usize; 2] {
        match self {
            Self::Whole(only) | Self::WholeWithLastFirst(only) => [only; 2],
            Self::Apart { first: one, last: other } | Self::Unordered(one, other) => [one, other],
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Heading {
    First,
    Last,
    Whole,
    LastThenFirst,
}

/// The row that has headings, and the columns that they point to. A title may read like a heading too,
/// so the row with the most cells is the one.
pub(super) fn by_headings(rows: &[Row]) -> Option<(usize, Columns)> {
    let found = rows
        .iter()
        .take(MOST_ROWS_ABOVE)
        .enumerate()
        .filter_map(|(at, row)| Some((at, under(row)?)));
    found.rev().max_by_key(|&(at, _)| width(&rows[at]))
}

/// A column of names has letters in most rows, and few of them alike, as one of sections or grades does not.
/// It also says whether any such column is left over.
pub(super) fn by_contents(rows: &[Row], last_comes_first: bool) -> Option<(Columns, bool)> {
    let most = |column: usize, holds: fn(&str) -> bool| {
        let filled = cells(rows, column).count();
        2 * cells(rows, column).filter(|it| holds(it)).count() > filled
    };
    let is_varied =
        |column| 2 * BTreeSet::from_iter(cells(rows, column)).len() > cells(rows, column).count();
    let is_a_word =
        |cell: &str| !cell.contains('@') && cell.contains(char::is_alphabetic) && cell.len() > 1;
    let all = 0..rows.iter().map(Vec::len).max()?;
    let worded =
        Vec::from_iter(all.filter(|&it| most(it, is_a_word) && (it == 0 || is_varied(it))));
    let has_no_digits =
        |&column: &usize| most(column, |it| !it.contains(|c: char| c.is_ascii_digit()));
    // Some rows may have the whole name in the first column.
    let has_halves = |one: usize, other: usize| {
        let both = rows.iter().filter(|row| row.get(other).is_some_and(|it| !it.is_empty()));
        let (whole, half): (Vec<&Row>, Vec<&Row>) =
            both.partition(|row| row[one].contains([' ', ',']));
        half.len() >= whole.len()
    };
    Some(match Vec::from_iter(worded.iter().copied().filter(has_no_digits))[..] {
        [last, first, ref more @ ..] if last_comes_first => {
            (Columns::Apart { first, last }, !more.is_empty())
        }
        [one, other, ref more @ ..] if has_halves(one, other) => {
            (Columns::Unordered(one, other), !more.is_empty())
        }
        [whole, ref more @ ..] => (Columns::Whole(whole), !more.is_empty()),
        [] => (Columns::Whole(*worded.first()?), false),
    })
}

pub(super) fn is_a_heading(cell: &str) -> bool {
    heading(cell).is_some()
}

/// How many of its cells are filled.
pub(super) fn width(row: &Row) -> usize {
    row.iter().filter(|cell| !cell.is_empty()).count()
}

fn cells(rows: &[Row], column: usize) -> impl Iterator<Item = &str> {
    rows.iter()
        .filter_map(move |row| row.get(column))
        .map(String::as_str)
        .filter(|it| !it.is_empty())
}

fn under(headings: &Row) -> Option<Columns> {
    let find = |kind| headings.iter().position(|cell| heading(cell) == Some(kind));
    // `Name` is the other half, when it stands beside only one of the two.
    Some(match (find(Heading::First), find(Heading::Last), find(Heading::Whole)) {
        (Some(first), Some(last), _)
        | (Some(first), None, Some(last))
        | (None, Some(last), Some(first)) => Columns::Apart { first, last },
        (None, None, Some(whole)) => Columns::Whole(whole),
        (first, last, _) => {
            return find(Heading::LastThenFirst)
                .map(Columns::WholeWithLastFirst)
                .or(first.or(last).map(Columns::Whole));
        }
    })
}

fn heading(cell: &str) -> Option<Heading> {
    let cell = tidy(cell);
    let words =
        Vec::from_iter(cell.split(|c: char| !c.is_alphanumeric()).filter(|it| !it.is_empty()));
    let is_in = |list: &str, word: &str| list.split(' ').any(|it| it == word);
    if !words.iter().all(|word| [FIRST, LAST, NAME, FILLERS].iter().any(|list| is_in(list, word))) {
        return None;
    }
    let place = |list| words.iter().position(|word| is_in(list, word));
    Some(match (place(FIRST), place(LAST)) {
        (Some(first), Some(last)) if last < first => Heading::LastThenFirst,
        (Some(_), Some(_)) => Heading::Whole,
        (Some(_), None) => Heading::First,
        (None, Some(_)) => Heading::Last,
        (None, None) => place(NAME).map(|_| Heading::Whole)?,
    })
}
