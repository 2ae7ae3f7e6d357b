//! A site's CSV file, in which single cells can change while every other byte stays.

use std::collections::BTreeMap;
use std::ops::Range;

use csv_core::{ReadFieldResult, ReaderBuilder};
use encoding_rs::{Encoding, UTF_8, UTF_16BE};

const SEPARATORS: [u8; 3] = [b',', b';', b'\t'];

pub(super) struct Csv {
    /// As in the file, except that UTF-16 is UTF-8 here.
    bytes: Vec<u8>,
    encoding: &'static Encoding,
    pub(super) separator: u8,
    pub(super) rows: Vec<Vec<Field>>,
}

pub(super) struct Field {
    /// Without quotes, or spaces around it.
    pub(super) text: String,
    span: Range<usize>,
}

impl Csv {
    /// The file as it reads with each separator that sites and spreadsheets use.
    pub(super) fn readings(file: &[u8]) -> impl Iterator<Item = Self> {
        let encoding = Encoding::for_bom(file).map_or(UTF_8, |(it, _)| it);
        let bytes = if encoding == UTF_8 {
            file.to_vec()
        } else {
            encoding.decode_without_bom_handling(file).0.into_owned().into_bytes()
        };
        SEPARATORS.into_iter().map(move |separator| Self {
            rows: split(&bytes, separator),
            bytes: bytes.clone(),
            encoding,
            separator,
        })
    }

    /// It is empty past the end of a row.
    pub(super) fn cell(&self, row: usize, column: usize) -> &str {
        self.rows[row].get(column).map_or("", |it| &it.text)
    }

    /// The whole file, with the cells at these rows and columns changed. They must hold no quotation mark.
    pub(super) fn with(&self, changes: &BTreeMap<(usize, usize), String>) -> Vec<u8> {
        let (mut bytes, mut copied, mut added) = (Vec::new(), 0, (0, 0));
        for (&(row, column), text) in changes {
            let (fields, last) = (&self.rows[row], self.rows[row].len() - 1);
            let end = fields[last].span.end;
            let span = fields.get(column).map_or(end..end, |it| it.span.clone());
            bytes.extend(&self.bytes[copied..span.start]);
            // A row may stop short of the column.
            let reached = if added.0 == row { added.1.max(last) } else { last };
            bytes.extend(vec![self.separator; column.saturating_sub(reached)]);
            let is_quoted = self.bytes[span.clone()].starts_with(b"\"")
                || text.contains(char::from(self.separator));
            bytes.extend(if is_quoted { format!("\"{text}\"") } else { text.clone() }.bytes());
            (copied, added) = (span.end, (row, column));
        }
        bytes.extend(&self.bytes[copied..]);
        if self.encoding == UTF_8 {
            return bytes;
        }
        let to_bytes = if self.encoding == UTF_16BE { u16::to_be_bytes } else { u16::to_le_bytes };
        String::from_utf8_lossy(&bytes).encode_utf16().flat_map(to_bytes).collect()
    }
}

fn split(bytes: &[u8], separator: u8) -> Vec<Vec<Field>> {
    let mut reader = ReaderBuilder::new().delimiter(separator).build();
    let mut text = vec![0; bytes.len() + 1];
    let (mut rows, mut row) = (Vec::new(), Vec::new());
    let (mut at, mut start, mut length) = (0, 0, 0);
    loop {
        let (result, read, written) = reader.read_field(&bytes[at..], &mut text[length..]);
        (at, length) = (at + read, length + written);
        match result {
            ReadFieldResult::Field { record_end } => {
                // What was read ends in the separator or the line's end, unless it is the end of the file.
                let span = start..at - read.min(1);
                row.push(Field {
                    text: String::from_utf8_lossy(&text[..length]).trim().to_owned(),
                    span,
                });
                rows.extend(record_end.then(|| std::mem::take(&mut row)));
                (start, length) = (at, 0);
            }
            ReadFieldResult::InputEmpty => {}
            ReadFieldResult::OutputFull | ReadFieldResult::End => return rows,
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::StdRng;
    use rand::seq::IndexedRandom;
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn a_changed_cell_reads_back_and_no_other_differs() {
        let (mut rng, read) =
            (StdRng::seed_from_u64(30), |file: &[u8]| Csv::readings(file).next().unwrap());
        let cells: [&[u8]; _] =
            [b"", b"a", b"\"b, \"\"c\"\"\"", b"\"two\r\nlines\"", b" 7 ", b"Jos\xe9", b"\"\""];
        for _ in 0..500 {
            let end = [&b"\n"[..], b"\r\n", b"\r", b"\r\n\r\n"].choose(&mut rng).unwrap().to_vec();
            let mut row = || {
                Vec::from_iter(
                    [&b"id"[..]]
                        .into_iter()
                        .chain(cells.choose_iter(&mut rng).unwrap().take(3).copied()),
                )
                .join(&b',')
            };
            let file = [row(), b"short".to_vec(), row(), row()].join(&end[..]);
            let (before, row) = (read(&file), rng.random_range(0..4));
            assert_eq!(before.with(&BTreeMap::new()), file);
            let changes =
                BTreeMap::from([((row, 1), "7,5".to_owned()), ((row, 3), "8".to_owned())]);
            let after = read(&before.with(&changes));
            for (row, column) in (0..4).flat_map(|row| (0..5).map(move |it| (row, it))) {
                let expected =
                    changes.get(&(row, column)).map_or(before.cell(row, column), |it| it);
                assert_eq!(after.cell(row, column), expected, "{}", file.escape_ascii());
            }
        }
    }
}
