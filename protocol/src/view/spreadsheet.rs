//! Rows for a spreadsheet.

use crate::tidy;

/// The rows as lines of CSV.
pub fn csv(rows: impl IntoIterator<Item = Vec<String>>) -> Vec<String> {
    let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
    rows.into_iter().try_for_each(|row| writer.write_record(row)).expect("memory takes any write");
    let bytes = writer.into_inner().expect("memory takes any write");
    String::from_utf8_lossy(&bytes).lines().map(str::to_owned).collect()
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
