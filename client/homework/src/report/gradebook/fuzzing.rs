//! For the fuzzer in `tests/fuzz`.

use super::column::Column;
use super::export::Export;

/// It panics if filling in marks would change any other cell.
pub fn read_gradebook(file: &[u8]) {
    let Ok(export) = Export::read(file) else { return };
    let Ok(column) = Column::find(&export, None) else { return };
    let marks = export.students().map(|row| ((row, column.at), "7,5".to_owned())).collect();
    let filled = export.csv.with(&marks);
    let is_the_same = |after: super::csv::Csv| {
        let cell = |row, at| marks.get(&(row, at)).map_or(export.csv.cell(row, at), String::as_str);
        let mut rows = after.rows.iter().enumerate();
        after.rows.len() == export.csv.rows.len()
            && rows.all(|(row, cells)| (0..).zip(cells).all(|(at, it)| it.text == cell(row, at)))
    };
    assert!(super::csv::Csv::readings(&filled).any(is_the_same));
}

#[test]
fn a_canvas_export_is_filled_in() {
    read_gradebook(
        b"Student,ID,SIS User ID,Section,Pig (9)\nPoints Possible,,,,10\n\"Lee, A\",1,a,b\n",
    );
}
