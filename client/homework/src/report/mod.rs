//! What marking has found, for a screen, a spreadsheet, a script, a gradebook or a student.

mod data;
mod feedback;
pub(crate) mod gradebook;
mod text;

use parlor_protocol::Text;

use crate::bot::{Entrant, Field};
use crate::marks::{Part, Row};

pub use gradebook::Gradebook;

pub struct Report {
    field: Field,
    /// One for each game.
    parts: Vec<Part>,
}

impl Report {
    pub fn new(field: Field, parts: Vec<Part>) -> Self {
        Self { field, parts }
    }

    /// Whether no bot at all is ranked.
    pub fn is_empty(&self) -> bool {
        self.parts.iter().flat_map(|it| &it.rows).all(|it| it.result.is_err())
    }

    fn best_first<'a>(&'a self, part: &'a Part) -> impl Iterator<Item = (&'a Entrant, &'a Row)> {
        part.in_order().into_iter().map(|row| (&self.field.entrants[row], &part.rows[row]))
    }

    fn names<'a>(&'a self, rows: &'a [usize]) -> impl Iterator<Item = &'a Text> {
        rows.iter().map(|&row| &self.field.entrants[row].name)
    }

    fn has_students(&self) -> bool {
        self.field.students().next().is_some()
    }
}
