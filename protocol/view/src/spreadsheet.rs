//! Rows for a spreadsheet, or in columns for a person.

use parlor_protocol::games::GameSettings;
use parlor_protocol::{Standing, Tally, tidy};
use textwrap::core::display_width;

/// The rows as lines of CSV.
pub fn csv(rows: impl IntoIterator<Item = Vec<String>>) -> Vec<String> {
    let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
    rows.into_iter().try_for_each(|row| writer.write_record(row)).expect("memory takes any write");
    let bytes = writer.into_inner().expect("memory takes any write");
    String::from_utf8_lossy(&bytes).lines().map(str::to_owned).collect()
}

/// Lines of CSV as a whole file. Without the byte-order mark, Excel would garble accents.
pub fn csv_file(lines: &[String]) -> String {
    format!("\u{feff}{}\r\n", lines.join("\r\n"))
}

/// Everyone's wins, ties and losses in each contest.
pub fn standings_csv(standings: &[Standing]) -> Vec<String> {
    let counts = GameSettings::CONTESTS.iter().flat_map(|contest| {
        let contest = contest.to_lowercase().replace(' ', "_");
        ["wins", "ties", "losses"].map(|count| format!("{contest}_{count}"))
    });
    let headings = ["rank".to_owned(), "name".to_owned()].into_iter().chain(counts).collect();
    let row = |standing: &Standing| {
        let tallies = GameSettings::CONTESTS.iter().map(|contest| standing.tally(contest));
        let counts = tallies.flat_map(|Tally { wins, ties, losses }| [wins, ties, losses]);
        let rank = standing.rank.map(|rank| rank.to_string()).unwrap_or_default();
        let name = as_text(&standing.player.to_string());
        [rank, name].into_iter().chain(counts.map(|count| count.to_string())).collect()
    };
    csv([headings].into_iter().chain(standings.iter().map(row)))
}

/// Someone's words as a cell that no spreadsheet takes for a formula.
pub fn as_text(words: &str) -> String {
    // Some read a semicolon as the end of a cell, so what follows one needs the same care.
    let guarded = |part: &str| match tidy(part).starts_with(['=', '+', '-', '@']) {
        true => format!("'{part}"),
        false => part.to_owned(),
    };
    words.split(';').map(guarded).collect::<Vec<_>>().join(";")
}

/// Lines up cells under their headings, by the width that they take on a screen.
pub fn columns(headings: &[&str], rows: impl Iterator<Item = Vec<String>>) -> Vec<String> {
    let rows: Vec<Vec<String>> =
        [headings.iter().map(ToString::to_string).collect()].into_iter().chain(rows).collect();
    let widest = |column| {
        rows.iter().filter_map(|row| row.get(column)).map(|cell: &String| display_width(cell)).max()
    };
    let widths: Vec<usize> = (0..headings.len()).filter_map(widest).collect();
    let line = |row: &Vec<String>| {
        let padded = |(cell, width): (&String, &usize)| {
            format!("{cell}{}", " ".repeat(width + 2 - display_width(cell)))
        };
        row.iter().zip(&widths).map(padded).collect::<String>().trim_end().to_owned()
    };
    rows.iter().map(line).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_name_becomes_a_formula() {
        let names = ["=1+1", "+1", "-1", "@SUM(A1)", "＝1", "a;=1", "Ann, \"A\"", "Jo-Jo"];
        let lines = csv(names.map(|name| vec![as_text(name)]));
        let cells =
            ["'=1+1", "'+1", "'-1", "'@SUM(A1)", "'＝1", "a;'=1", r#""Ann, ""A""""#, "Jo-Jo"];
        assert_eq!(lines, cells);
    }
}
