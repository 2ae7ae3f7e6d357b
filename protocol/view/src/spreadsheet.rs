//! Rows for a spreadsheet.

use parlor_protocol::games::GameSettings;
use parlor_protocol::{Standing, Tally, tidy};

/// A table to be printed as CSV, or saved.
#[derive(Clone, Debug)]
pub struct Sheet {
    pub headings: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
}

/// A workbook keeps each kind apart, so that a name such as `00123` stays as it is.
#[derive(Clone, Debug)]
pub enum Cell {
    Text(String),
    Number(f64),
    /// In dollars.
    Money(f64),
    /// CSV has every digit of this, and a workbook only a few.
    Figure(f64),
    /// A figure that a workbook shows as a percentage.
    Chance(f64),
}

impl Sheet {
    pub fn new(
        headings: impl IntoIterator<Item = impl Into<String>>,
        rows: impl IntoIterator<Item = Vec<Cell>>,
    ) -> Self {
        Self {
            headings: headings.into_iter().map(Into::into).collect(),
            rows: Vec::from_iter(rows),
        }
    }

    /// As lines of CSV.
    pub fn csv(&self) -> Vec<String> {
        let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
        let headings = Vec::from_iter(self.headings.iter().map(Cell::text));
        let mut rows = [&headings].into_iter().chain(&self.rows);
        rows.try_for_each(|row| writer.write_record(row.iter().map(Cell::csv)))
            .expect("memory takes any write");
        let bytes = writer.into_inner().expect("memory takes any write");
        String::from_utf8_lossy(&bytes).lines().map(str::to_owned).collect()
    }

    /// As a whole file of CSV. Without the byte-order mark, Excel would garble accents.
    pub fn csv_file(&self) -> String {
        format!("\u{feff}{}\r\n", self.csv().join("\r\n"))
    }
}

impl Cell {
    pub const EMPTY: Self = Self::Text(String::new());

    pub fn text(text: impl ToString) -> Self {
        Self::Text(text.to_string())
    }

    pub fn yes_or_no(is_so: bool) -> Self {
        Self::text(if is_so { "yes" } else { "no" })
    }

    pub fn number(number: impl Into<f64>) -> Self {
        Self::Number(number.into())
    }

    fn csv(&self) -> String {
        match self {
            Self::Text(words) => as_text(words),
            Self::Money(dollars) => format!("{dollars:.2}"),
            Self::Number(number) | Self::Figure(number) | Self::Chance(number) => {
                number.to_string()
            }
        }
    }
}

/// Everyone's wins, ties and losses in each contest.
pub fn standings_sheet(standings: &[Standing]) -> Sheet {
    let counts = GameSettings::CONTESTS.iter().flat_map(|contest| {
        let contest = contest.to_lowercase().replace(' ', "_");
        ["wins", "ties", "losses"].map(|count| format!("{contest}_{count}"))
    });
    let headings = ["rank".to_owned(), "name".to_owned()].into_iter().chain(counts);
    let row = |standing: &Standing| {
        let tallies = GameSettings::CONTESTS.iter().map(|contest| standing.tally(contest));
        let counts = tallies.flat_map(|Tally { wins, ties, losses }| [wins, ties, losses]);
        let rank = standing.rank.map_or(Cell::EMPTY, Cell::number);
        [rank, Cell::text(&standing.player)].into_iter().chain(counts.map(Cell::number)).collect()
    };
    Sheet::new(headings, standings.iter().map(row))
}

/// Someone's words as a cell that no spreadsheet takes for a formula.
fn as_text(words: &str) -> String {
    // Some read a semicolon as the end of a cell, so what follows one needs the same care.
    let guarded = |part: &str| match tidy(part).starts_with(['=', '+', '-', '@']) {
        true => format!("'{part}"),
        false => part.to_owned(),
    };
    words.split(';').map(guarded).collect::<Vec<_>>().join(";")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_name_becomes_a_formula() {
        let names = ["=1+1", "+1", "-1", "@SUM(A1)", "＝1", "a;=1", "Ann, \"A\"", "Jo-Jo"];
        let lines = Sheet::new(["name"], names.map(|name| vec![Cell::text(name)])).csv();
        let cells =
            ["'=1+1", "'+1", "'-1", "'@SUM(A1)", "'＝1", "a;'=1", r#""Ann, ""A""""#, "Jo-Jo"];
        assert_eq!(lines[1..], cells);
    }
}
