//! A sheet as a file for Excel.

use parlor_view::{Cell, Sheet};
use rust_xlsxwriter::{Format, Workbook, XlsxError};

/// A column of long notes is no wider than this, in pixels.
const WIDEST_COLUMN: u32 = 400;
/// Excel's limit.
const LONGEST_CELL: usize = 32_767;

pub fn workbook(sheet: &Sheet) -> Result<Vec<u8>, XlsxError> {
    let mut book = Workbook::new();
    let (page, bold) = (book.add_worksheet(), Format::new().set_bold());
    page.write_row_with_format(0, 0, &sheet.headings, &bold)?;
    for (row, cells) in (1..).zip(&sheet.rows) {
        for (column, cell) in (0..).zip(cells) {
            let (number, shown_as) = match *cell {
                Cell::Text(ref text) => {
                    let text: String = text.chars().take(LONGEST_CELL).collect();
                    page.write_string(row, column, text)?;
                    continue;
                }
                Cell::Number(number) => (number, "General"),
                Cell::Money(dollars) => (dollars, "0.00"),
                Cell::Figure(figure) => (to_four_places(figure), "0.0000"),
                Cell::Chance(chance) => (to_four_places(chance), "0.00%"),
            };
            page.write_with_format(row, column, number, &Format::new().set_num_format(shown_as))?;
        }
    }
    page.set_freeze_panes(1, 0)?.set_autofit_max_width(WIDEST_COLUMN).autofit();
    book.save_to_buffer()
}

fn to_four_places(number: f64) -> f64 {
    (number * 1e4).round() / 1e4
}
