//! Reading a class list as teachers have it: a name a line, or columns from a spreadsheet or a course site.

use std::cmp::Reverse;

use parlor_protocol::{Text, tidy};

use super::columns::{self, Columns, Row, width};
use crate::limits::{CLASS_LIST_BYTES, STUDENTS_ON_A_LIST};
use crate::room::short_list::short_list;
use crate::storage::records::student::Student;

/// A comma comes last, since it is also what parts `Lee, Ann`.
const SEPARATORS: [u8; 4] = [b'\t', b';', b'|', b','];
/// A line above the names that has one of these is a title.
const TITLE_WORDS: &str =
    "class classes list roster register period section semester term group students";
/// Canvas adds these rows to every gradebook.
const NOT_STUDENTS: [&str; 2] = ["points possible", "test student"];
const SUFFIXES: [&str; 5] = ["jr", "sr", "ii", "iii", "iv"];
const HONORIFICS: [&str; 7] = ["mr", "mrs", "ms", "miss", "mx", "master", "dr"];
const LONGEST_NAME: usize = 100;

const UNORDERED: &str = "No heading says which column has the first names, so each name is as it was \
    written. To settle it, put First name and Last name above the columns.";

const LEFT_OVER: &str = "More columns could hold names, and were left out. If they do, give one \
    student on each line, under headings such as Name, or First name and Last name.";

/// What has been made of a list, to be shown back.
#[derive(Debug, Default)]
pub(crate) struct Reading {
    pub(crate) students: Vec<Student>,
    /// What was passed over or left open.
    pub(crate) notes: Vec<String>,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Unreadable {
    #[error("That is over {} MiB. Give only the columns of names.", CLASS_LIST_BYTES >> 20)]
    TooLarge,
    #[error("That has over {STUDENTS_ON_A_LIST} names. Give one class at a time.")]
    TooMany,
    #[error(
        "No names were found in that. Give one on each line, or a column with the heading Name."
    )]
    NoNames,
    #[error("A quotation mark is never closed, or names have run together, at: {0:.40}")]
    RunOn(Text),
}

impl Reading {
    pub(crate) fn of(text: &str) -> Result<Self, Unreadable> {
        if text.len() > CLASS_LIST_BYTES {
            return Err(Unreadable::TooLarge);
        }
        let tables = SEPARATORS.map(|separator| (separator, split(text, separator)));
        let reading = match with_headings(&tables).transpose()? {
            // A column that says `Student` in every row is one of roles, and gives no one.
            Some(reading) if !reading.students.is_empty() => reading,
            _ => without_headings(&tables, text).ok_or(Unreadable::NoNames)??,
        };
        match reading.students.len() {
            0 => Err(Unreadable::NoNames),
            1..=STUDENTS_ON_A_LIST => Ok(reading),
            _ => Err(Unreadable::TooMany),
        }
    }

    /// `titles` are the rows that have been passed over already.
    fn from_rows(titles: &[Row], rows: &[Row], columns: Columns) -> Result<Self, Unreadable> {
        let line = |row: &Row| Text::lossy(row.join(" ").trim());
        let (mut reading, mut passed_over) =
            (Self::default(), Vec::from_iter(titles.iter().map(line)));
        for row in rows {
            let runs_on =
                |cell: &&String| cell.contains('\n') || cell.chars().count() > LONGEST_NAME;
            if let Some(cell) =
                columns.places().into_iter().filter_map(|it| row.get(it)).find(runs_on)
            {
                return Err(Unreadable::RunOn(Text::lossy(cell)));
            }
            match student_in(row, columns) {
                Some(student) => reading.students.push(student),
                None => passed_over.push(line(row)),
            }
        }
        if !passed_over.is_empty() {
            let quoted = passed_over.iter().map(|line| format!("\"{line:.40}\""));
            reading.notes.push(format!("Passed over: {}.", short_list(quoted)));
        }
        reading
            .notes
            .extend(matches!(columns, Columns::Unordered(..)).then(|| UNORDERED.to_owned()));
        Ok(reading)
    }
}

/// The rows that are not empty. Text that is UTF-8 cannot fail to be read.
fn split(text: &str, separator: u8) -> Vec<Row> {
    let mut reader = csv::ReaderBuilder::new();
    let reader = reader.delimiter(separator).has_headers(false).flexible(true).trim(csv::Trim::All);
    // A quotation mark counts only straight after the separator, where a list of emails has a space.
    let text = text.replace(", \"", ",\"").replace("; \"", ";\"");
    let records = reader.from_reader(text.as_bytes()).into_records().flatten();
    records
        .map(|record| record.iter().map(str::to_owned).collect())
        .filter(|row| width(row) > 0)
        .collect()
}

/// With the wrong separator, a whole row is one cell. So the right one gives the most headings.
fn with_headings(tables: &[(u8, Vec<Row>)]) -> Option<Result<Reading, Unreadable>> {
    let headed = tables.iter().filter_map(|(_, rows)| Some((rows, columns::by_headings(rows)?)));
    let (rows, (at, columns)) = headed.min_by_key(|&(rows, (at, _))| Reverse(width(&rows[at])))?;
    Some(Reading::from_rows(&rows[..at], &rows[at + 1..], columns))
}

fn without_headings(tables: &[(u8, Vec<Row>)], text: &str) -> Option<Result<Reading, Unreadable>> {
    let parts_most_rows =
        |rows: &[Row]| 2 * rows.iter().filter(|row| row.len() > 1).count() >= rows.len();
    let (separator, rows) =
        tables.iter().find(|(_, rows)| parts_most_rows(rows)).or(tables.first())?;
    let is_a_title = |(at, row): &(usize, &Row)| is_a_title(row, &rows[at + 1..]);
    let (titles, rows) = rows.split_at(rows.iter().enumerate().take_while(is_a_title).count());
    if let [only] = rows
        && (width(only) > 2 || only.iter().all(|cell| cell.contains(' ')))
    {
        let rows =
            Vec::from_iter(only.iter().filter(|it| !it.is_empty()).map(|name| vec![name.clone()]));
        return Some(Reading::from_rows(titles, &rows, Columns::Whole(0)));
    }
    let rows = Vec::from_iter(rows.iter().map(with_suffixes_joined));
    let (columns, has_more) =
        columns::by_contents(&rows, *separator == b',' && text.contains(", "))?;
    let mut reading = Reading::from_rows(titles, &rows, columns);
    reading.iter_mut().for_each(|it| it.notes.extend(has_more.then(|| LEFT_OVER.to_owned())));
    Some(reading)
}

/// `King, Jr., Martin` has two columns, and not three.
fn with_suffixes_joined(row: &Row) -> Row {
    row.chunk_by(|_, next| is_a_suffix(next)).map(|cells| cells.join(" ")).collect()
}

fn is_a_title(row: &Row, below: &[Row]) -> bool {
    let has_a_digit =
        |row: &Row| without_numbering(&row.concat()).contains(|c: char| c.is_ascii_digit());
    let line = tidy(&row.join(" "));
    let has_a_title_word = line
        .split(|c: char| !c.is_alphabetic())
        .any(|word| TITLE_WORDS.split(' ').any(|it| it == word));
    let stands_out = |differs: &dyn Fn(&Row) -> bool| below.len() > 1 && below.iter().all(differs);
    (has_a_title_word && below.first().is_some_and(|next| width(row) <= width(next).min(2)))
        || (has_a_digit(row) && stands_out(&|row| !has_a_digit(row) || row[0].contains(':')))
        || (width(row) == 1 && stands_out(&|row| width(row) > 2))
}

fn student_in(row: &Row, columns: Columns) -> Option<Student> {
    let cell = |column: usize| row.get(column).map(|it| bare(it)).unwrap_or_default();
    let (name, is_unordered) = match columns {
        Columns::Whole(column) => in_order(&cell(column), false),
        Columns::WholeWithLastFirst(column) => in_order(&cell(column), true),
        Columns::Apart { first, last } => (joined(&cell(first), &cell(last)), false),
        Columns::Unordered(one, other) if cell(other).is_empty() => in_order(&cell(one), false),
        Columns::Unordered(one, other) => (format!("{} {}", cell(one), cell(other)), true),
    };
    let name = match name.trim().split_once(' ') {
        // `Miss Ann Lee` is a student, and `Mrs Hall` is the teacher.
        Some((title, rest)) if is_among(&HONORIFICS, title) => {
            rest.contains(' ').then_some(rest)?
        }
        _ => name.trim(),
    };
    let is_a_name = name.contains(char::is_alphabetic)
        && !name.contains([':', '='])
        && !columns::is_a_heading(name)
        && !NOT_STUDENTS.contains(&tidy(name).as_str());
    is_a_name.then(|| Student::new(Text::lossy(name), is_unordered))
}

/// One of the two may be the whole name, as when `Name` stands beside `First name`.
fn joined(first: &str, last: &str) -> String {
    let holds = |whole: &str, part: &str| {
        whole != part && format!(" {} ", whole.replace(',', "")).contains(&format!(" {part} "))
    };
    match () {
        () if holds(last, first) => in_order(last, false).0,
        () if holds(first, last) => in_order(first, false).0,
        () => format!("{first} {last}"),
    }
}

/// Turns `Lee, Ann` round. Says if the last name may still be first, as it is in `LEE Ann`.
fn in_order(name: &str, last_comes_first: bool) -> (String, bool) {
    let (suffixes, mut parts): (Vec<&str>, Vec<&str>) =
        name.split(',').map(str::trim).partition(|it| is_a_suffix(it));
    let starts_in_capitals =
        name.split(' ').next().is_some_and(|word| !word.contains(char::is_lowercase));
    let is_unordered = parts.len() == 1
        && (last_comes_first || (starts_in_capitals && name.contains(char::is_lowercase)));
    let last_name = usize::from(parts.len() > 1);
    parts.rotate_left(last_name);
    ([parts, suffixes].concat().join(" "), is_unordered)
}

fn is_a_suffix(word: &str) -> bool {
    is_among(&SUFFIXES, word)
}

fn is_among(abbreviations: &[&str], word: &str) -> bool {
    abbreviations.contains(&tidy(word).trim_end_matches('.'))
}

/// A cell without what is often written beside a name: a bullet or a number, an email address or an id.
fn bare(cell: &str) -> String {
    let is_an_id = |word: &str| {
        word.chars().filter(char::is_ascii_digit).count() > 3 && !word.contains(char::is_alphabetic)
    };
    let words = without_numbering(cell)
        .split_whitespace()
        .filter(|word| !word.contains('@') && !is_an_id(word));
    Vec::from_iter(words).join(" ")
}

fn without_numbering(cell: &str) -> &str {
    cell.trim_start_matches(|c: char| {
        c.is_ascii_digit() || c.is_whitespace() || ".)-*•".contains(c)
    })
}

#[cfg(test)]
mod tests;
