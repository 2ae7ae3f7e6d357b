//! What each site's export looks like: its students and their ids.

use parlor_protocol::{Text, tidy};

use super::csv::{Csv, Field};
use crate::download::{Site, Student};

/// A title or a note may stand above the headings.
const MOST_ROWS_ABOVE: usize = 10;
/// How a heading ends in Moodle's whole gradebook.
const MOODLE_COLUMN: &str = " (Real)";
/// The headings of what else a school knows a student by.
const OTHER_IDS: [&str; 7] =
    ["id", "sis user id", "sis login id", "username", "student id", "id number", "email address"];
const NAMES: [&str; 6] =
    ["student", "full name", "first name", "firstname", "last name", "lastname"];

pub(super) struct Export {
    pub(super) csv: Csv,
    pub(super) site: Site,
    /// The number of the row that has the headings.
    pub(super) headings: usize,
    /// The column with the id that the site's own download has.
    id: usize,
}

impl Export {
    /// An error's words follow the file's name.
    pub(super) fn read(file: &[u8]) -> Result<Self, String> {
        if file.starts_with(b"PK") {
            return Err("is a workbook or a zip. Export the gradebook as CSV.".to_owned());
        }

        let recognise = |csv: Csv| {
            let mut rows = 0..csv.rows.len().min(MOST_ROWS_ABOVE);
            let (headings, (site, id)) =
                rows.find_map(|row| Some((row, site_of(&csv.rows[row..])?)))?;
            Some(Self { csv, site, headings, id })
        };
        // With the wrong separator, a whole row is one cell.
        let widest = Csv::readings(file)
            .filter_map(recognise)
            .max_by_key(|it| it.csv.rows[it.headings].len());
        let trouble = || match String::from_utf8_lossy(file).contains(MOODLE_COLUMN) {
            true => {
                "is Moodle's whole gradebook, which lacks the ids that a download has. \
                In the assignment, choose Download grading worksheet."
            }
            false => {
                "is not a gradebook from Canvas or Blackboard, or a grading worksheet from Moodle. \
                Give the file as the site exported it."
            }
        };
        widest.ok_or_else(|| trouble().to_owned())
    }

    /// The rows that are students. Canvas adds a made-up one, for trying a course.
    pub(super) fn students(&self) -> impl Iterator<Item = usize> {
        let is_real = |&row: &usize| {
            !self.csv.cell(row, self.id).is_empty() && self.name(row).as_str() != "Student, Test"
        };
        (self.headings + 1..self.csv.rows.len()).filter(is_real)
    }

    pub(super) fn name(&self, row: usize) -> Text {
        let name = Vec::from_iter(NAMES.iter().filter_map(|it| self.under(it, row))).join(" ");
        Text::lossy(if name.is_empty() { self.csv.cell(row, self.id) } else { &name })
    }

    /// Whether `row` is this student's. A name alone is never enough, since two can share one.
    pub(super) fn is_for(&self, row: usize, student: &Student) -> bool {
        let own = self.csv.cell(row, self.id);
        let id = comparable(student.id.as_ref().unwrap_or(&student.name).as_str());
        match student.site {
            Some(Site::Moodle) if self.site == Site::Moodle => {
                participant(own) == Some(&id) && !self.is_a_team(student)
            }
            Some(site) if site == self.site => comparable(own) == id,
            Some(Site::Canvas | Site::Moodle | Site::Blackboard) => false,
            _ => {
                OTHER_IDS.iter().filter_map(|it| self.under(it, row)).any(|it| comparable(it) == id)
            }
        }
    }

    /// A team's folder has the team's number, which may be some participant's too.
    /// People's names are in the second column, and teams' in a later one.
    fn is_a_team(&self, student: &Student) -> bool {
        self.csv
            .rows
            .iter()
            .flat_map(|row| row.iter().skip(2))
            .any(|it| it.text == student.name.as_str())
    }

    /// Moodle says so here, and not in its download.
    pub(super) fn says_late(&self, row: usize) -> bool {
        self.site == Site::Moodle
            && self.under("status", row).is_some_and(|it| it.split(' ').any(|it| it == "late"))
    }

    pub(super) fn under(&self, heading: &str, row: usize) -> Option<&str> {
        let column = self.csv.rows[self.headings]
            .iter()
            .position(|it| it.text.eq_ignore_ascii_case(heading))?;
        Some(self.csv.cell(row, column))
    }
}

/// The site, and its column of ids, if the first of these rows has that site's headings.
fn site_of(rows: &[Vec<Field>]) -> Option<(Site, usize)> {
    let (headings, below) = rows.split_first()?;
    let find = |name: &str| headings.iter().position(|it| tidy(&it.text) == name);
    if let (Some(id), Some(_)) = (find("id"), find("student").or(find("lastname"))) {
        return Some((Site::Canvas, id));
    }
    if headings.iter().any(|it| it.text.ends_with(MOODLE_COLUMN)) {
        return None;
    }
    // In any language, Blackboard starts with the last name, the first name and the username.
    if find("username") == Some(2) && find("last name").is_some()
        || headings.iter().any(|it| blackboard_column(&it.text).is_some())
    {
        return Some((Site::Blackboard, find("username").unwrap_or(2)));
    }
    // Moodle translates its headings, and the word before each number.
    let below = Vec::from_iter(below.iter().filter(|row| row.iter().any(|it| !it.text.is_empty())));
    let are_participants = below.iter().all(|row| participant(&row[0].text).is_some());
    (headings.len() > 3 && !below.is_empty() && are_participants).then_some((Site::Moodle, 0))
}

/// A spreadsheet saves `00123` as `123`.
fn comparable(id: &str) -> String {
    id.parse().map_or_else(|_| tidy(id), |number: u64| number.to_string())
}

/// The number in `Participant 11`.
fn participant(identifier: &str) -> Option<&str> {
    let word = identifier.trim_end_matches(|it: char| it.is_ascii_digit());
    Some(&identifier[word.len()..]).filter(|number| !word.is_empty() && !number.is_empty())
}

/// The name and the points in `Pig bot [Total Pts: 100 Score] |12345`.
pub(super) fn blackboard_column(heading: &str) -> Option<(&str, &str)> {
    let (name, rest) = heading.rsplit_once(" [")?;
    let (_, points) = rest.split_once(']')?.0.split_once(':')?;
    Some((name, points.split(' ').find(|it| it.starts_with(|it: char| it.is_ascii_digit()))?))
}
