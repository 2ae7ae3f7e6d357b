//! Filling marks into a course site's own export, and leaving the rest of it as it was.

mod column;
mod csv;
mod export;
#[cfg(any(fuzzing, test))]
pub(crate) mod fuzzing;

use std::collections::BTreeMap;
use std::path::Path;

use column::Column;
use export::Export;
use parlor_protocol::counted;
use parlor_view::{Cell, Sheet};

use super::Report;
use crate::Failure;
use crate::bot::Field;
use crate::files::{file_name, read_at_most};
use crate::marks::Part;
use crate::words::first_few;

/// Thousands of students, with hundreds of assignments.
const MOST_MIB: u64 = 8;

pub struct Gradebook {
    export: Export,
    /// One for the whole assignment, or one for each part. Each has its points possible.
    columns: Vec<(Column, f64)>,
    /// For each student of the gradebook: their row in it, and the rows of the field that are theirs.
    students: Vec<(usize, Vec<usize>)>,
}

impl Gradebook {
    /// Finds the columns and the students now, so that a mistake is told before the marking.
    pub fn open(path: &Path, columns: &[String], field: &mut Field) -> Result<Self, Failure> {
        Self::read(path, columns, field)
            .map_err(|trouble| format!("{} {trouble}", file_name(path)).into())
    }

    /// The file as it was, but for the marks.
    pub fn filled(&self, report: &Report) -> Vec<u8> {
        let uses_a_comma = |it: &Column| it.points.rfind(',') > it.points.rfind('.');
        let point = if self.columns.iter().any(|(it, _)| uses_a_comma(it)) { "," } else { "." };
        let as_written = |(cell, mark): (_, f64)| (cell, mark.to_string().replace('.', point));
        self.export.csv.with(&self.marks(report).into_iter().map(as_written).collect())
    }

    pub fn filled_sheet(&self, report: &Report) -> Sheet {
        let (marks, rows) = (self.marks(report), &self.export.csv.rows);
        let width = rows.iter().map(Vec::len).max().unwrap_or_default();
        let cell = |row, at| {
            marks
                .get(&(row, at))
                .map_or_else(|| Cell::text(self.export.csv.cell(row, at)), |&it| Cell::Number(it))
        };
        let below = (self.export.headings + 1..rows.len())
            .map(|row| (0..width).map(|at| cell(row, at)).collect());
        Sheet::new(rows[self.export.headings].iter().map(|it| &it.text), below)
    }

    /// What was filled in, and everyone whose mark was not.
    pub fn summary(&self, report: &Report) -> Vec<String> {
        let marks = self.marks(report);
        let filled = self.columns_with(report).map(|(column, points, parts)| {
            let own = Vec::from_iter(marks.keys().filter(|it| it.1 == column.at));
            let games = Vec::from_iter(parts.iter().map(|it| it.game.to_string())).join(" and ");
            let line = format!(
                "{} has {} for {games}, out of {points}.",
                column.name,
                counted(own.len(), "new mark")
            );
            match own.iter().filter(|it| number(self.export.csv.cell(it.0, it.1)).is_some()).count()
            {
                0 => line,
                replaced => format!("{line} {replaced} of them replaced a mark that was there."),
            }
        });
        let with = |is_so: &dyn Fn(usize, &[usize]) -> bool| {
            let rows = self.students.iter().filter(|(row, own)| is_so(*row, own));
            Vec::from_iter(rows.map(|it| self.export.name(it.0).to_string()))
        };
        let is_excused = |row| self.columns.iter().any(|it| self.is_excused(row, &it.0));
        let with_its_mark = |row: usize| {
            let mark = Part::mean_share(&report.parts, row)
                .map(|it| format!(" has {}%", (it * 100.0).round()));
            format!("{}{}", report.field.entrants[row].name, mark.unwrap_or_default())
        };
        let strangers = report
            .field
            .students()
            .map(|it| it.0)
            .filter(|row| !self.students.iter().any(|it| it.1.contains(row)));
        let lists = [
            ("Handed in nothing", with(&|_, own| own.is_empty())),
            ("Excused, and left so", with(&|row, own| !own.is_empty() && is_excused(row))),
            ("Have several submissions, and are left for you", with(&|_, own| own.len() > 1)),
            (
                "Not found in the gradebook, so enter these yourself",
                strangers.map(with_its_mark).collect(),
            ),
        ];
        let lists = lists.into_iter().filter(|(_, names)| !names.is_empty());
        let lists =
            lists.map(|(title, all)| format!("{title} ({}): {}", all.len(), all.join("; ")));
        filled.chain(lists).collect()
    }

    /// Each column, with its points possible and the parts whose marks it takes.
    fn columns_with<'a>(
        &'a self,
        report: &'a Report,
    ) -> impl Iterator<Item = (&'a Column, f64, &'a [Part])> {
        let parts = report.parts.chunks(report.parts.len() / self.columns.len());
        self.columns.iter().zip(parts).map(|((column, points), parts)| (column, *points, parts))
    }

    /// An error's words follow the file's name.
    fn read(path: &Path, names: &[String], field: &mut Field) -> Result<Self, String> {
        let bytes = read_at_most(path, MOST_MIB)
            .map_err(|cause| format!("cannot be read: {cause}. Check the name."))?
            .ok_or(format!(
                "is too large to be a gradebook: over {MOST_MIB} MiB. Check the name."
            ))?;
        let export = Export::read(&bytes)?;
        let column = |name: Option<&str>| {
            let column = Column::find(&export, name)?;
            let points = number(&column.points).filter(|&it| it > 0.0);
            let points = points.ok_or_else(|| {
                format!(
                    "gives no points possible for {}. Set them on the site, and export it again.",
                    column.name
                )
            })?;
            Ok::<_, String>((column, points))
        };
        let columns = match names {
            [] => vec![column(None)?],
            _ => names.iter().map(|it| column(Some(it))).collect::<Result<_, _>>()?,
        };
        if matches!(&columns[..], [(one, _), (other, _)] if one.at == other.at) {
            return Err("would get both parts in one column. Give --column once, for their mean."
                .to_owned());
        }
        let mut students = Vec::from_iter(export.students().map(|row| (row, Vec::new())));
        for (own, student) in field.students_mut() {
            // An id that two rows have is no one's.
            let mut found = students.iter_mut().filter(|it| export.is_for(it.0, student));
            if let (Some((row, all)), None) = (found.next(), found.next()) {
                student.is_late |= export.says_late(*row);
                all.push(own);
            }
        }
        if students.iter().all(|it| it.1.is_empty()) {
            let names = first_few(field.entrants.iter().map(|it| &it.name), 3);
            return Err(format!(
                "has the id of none of these: {names}. Take both files from one assignment on one site, or name each student's folder by their id."
            ));
        }
        Ok(Self { export, columns, students })
    }

    /// By row and column, in the column's points.
    fn marks(&self, report: &Report) -> BTreeMap<(usize, usize), f64> {
        let mut marks = BTreeMap::new();
        for (row, own) in &self.students {
            let &[own] = &own[..] else { continue };
            for (column, points, parts) in self.columns_with(report) {
                let share = Part::mean_share(parts, own).filter(|_| !self.is_excused(*row, column));
                if let Some(share) = share {
                    marks.insert((*row, column.at), (share * points * 100.0).round() / 100.0);
                }
            }
        }
        marks
    }

    fn is_excused(&self, row: usize, column: &Column) -> bool {
        ["ex", "exempt"].contains(&&*self.export.csv.cell(row, column.at).to_lowercase())
    }
}

/// As Canvas reads one: its last point or comma is the decimal one.
fn number(text: &str) -> Option<f64> {
    let (whole, fraction) = text.rsplit_once(['.', ',']).unwrap_or((text, "0"));
    let whole = whole.replace(|it: char| it == '.' || it == ',' || it.is_whitespace(), "");
    format!("{whole}.{fraction}").parse().ok().filter(|_| !text.is_empty())
}
