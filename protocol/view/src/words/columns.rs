use textwrap::core::display_width;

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
