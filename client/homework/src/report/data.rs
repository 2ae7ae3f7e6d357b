//! A report as a spreadsheet or a script reads it.

use parlor_protocol::Text;
use parlor_view::{Cell, Sheet};
use serde_json::{Value, json};

use super::Report;
use crate::download::Student;
use crate::marks::{Part, Row};
use crate::words::listed;

const ABOUT_A_STUDENT: [&str; 4] = ["student", "id", "section", "late"];

impl Report {
    /// A row for everyone, ranked or not. With two parts, each heading starts with its game.
    pub fn sheet(&self) -> Sheet {
        let who = if self.has_students() { &ABOUT_A_STUDENT[..] } else { &[] };
        let about = |row: usize| {
            let entrant = &self.field.entrants[row];
            let student =
                entrant.student.as_ref().map_or(vec![Cell::EMPTY; who.len()], about_a_student);
            [vec![Cell::text(&entrant.name)], student].concat()
        };
        let parts = Vec::from_iter(self.parts.iter().map(|part| self.sheet_of(part)));
        if let ([part], [own]) = (&self.parts[..], &parts[..]) {
            let headings = ["rank", "bot"]
                .iter()
                .chain(who)
                .map(|&it| it.to_owned())
                .chain(own.headings[1..].to_vec());
            let row = |row: usize| [&own.rows[row][..1], &about(row), &own.rows[row][1..]].concat();
            return Sheet::new(headings, part.in_order().into_iter().map(row));
        }
        let headings =
            self.parts.iter().zip(&parts).flat_map(|(part, own)| {
                own.headings.iter().map(|it| format!("{}_{it}", key(part)))
            });
        let row = |row: usize| {
            let mean = Part::mean_share(&self.parts, row)
                .map_or(Cell::EMPTY, |it| Cell::Number((it * 1e4).round() / 100.0));
            about(row)
                .into_iter()
                .chain([mean])
                .chain(parts.iter().flat_map(|it| it.rows[row].clone()))
                .collect()
        };
        let first = ["bot"].iter().chain(who).chain(&["mark"]).map(|&it| it.to_owned());
        Sheet::new(first.chain(headings), (0..self.field.count()).map(row))
    }

    /// Every pairing, for Pig bots that are named one by one.
    pub fn pairings(&self) -> Option<&Sheet> {
        let [part] = &self.parts[..] else { return None };
        part.ranking.pairings.as_ref().filter(|_| !self.has_students())
    }

    /// With two parts, each is under its game's name.
    pub fn json(&self) -> Value {
        match &self.parts[..] {
            [part] => self.json_of(part),
            parts => parts.iter().map(|part| (key(part), self.json_of(part))).collect(),
        }
    }

    /// One part's own columns, in the order of the field.
    fn sheet_of(&self, part: &Part) -> Sheet {
        let (figures, same) = (part.ranking.columns, self.same_source_as(part));
        let headings = [
            &["rank", "mark", "file"],
            figures,
            &["exact", "same_source_as", "note", "worst_positions"],
        ]
        .concat();
        let row = |(Row { origin, result }, same): (&Row, Vec<&Text>)| {
            let (file, same) = (or_empty(origin.file.as_ref()), Cell::Text(listed(same)));
            match result {
                Ok(ranked) => {
                    let first =
                        [Cell::Number(ranked.place.rank as f64), Cell::Number(ranked.mark), file];
                    let last = [
                        Cell::yes_or_no(ranked.is_exact),
                        same,
                        Cell::Text(origin.notes.join(" ")),
                        Cell::Text(ranked.place.advice.join(" ")),
                    ];
                    [&first, &ranked.place.cells[..], &last].concat()
                }
                Err(remedy) => {
                    let note =
                        [&["Not ranked.".to_owned()], &origin.notes[..], &[remedy.to_string()]]
                            .concat()
                            .join(" ");
                    let blanks = vec![Cell::EMPTY; figures.len() + 1];
                    [
                        &[Cell::EMPTY, Cell::EMPTY, file],
                        &blanks[..],
                        &[same, Cell::Text(note), Cell::EMPTY],
                    ]
                    .concat()
                }
            }
        };
        Sheet::new(headings, part.rows.iter().zip(same).map(row))
    }

    fn json_of(&self, part: &Part) -> Value {
        let (same, mut ranking, mut stopped) = (self.same_source_as(part), Vec::new(), Vec::new());
        for row in part.in_order() {
            let (entrant, Row { origin, result }) = (&self.field.entrants[row], &part.rows[row]);
            let (list, mut entry) = match result {
                Ok(ranked) => {
                    let mut entry = ranked.place.json.clone();
                    (entry["rank"], entry["exact"]) =
                        (json!(ranked.place.rank), json!(ranked.is_exact));
                    (&mut ranking, entry)
                }
                Err(remedy) => {
                    (&mut stopped, json!({"why": remedy.to_string(), "add": remedy.code}))
                }
            };
            (entry["bot"], entry["mark"]) =
                (json!(entrant.name), json!(result.as_ref().ok().map(|it| it.mark)));
            (entry["notes"], entry["same_source_as"]) = (json!(origin.notes), json!(same[row]));
            if let Some(Student { name, id, section, is_late, .. }) = &entrant.student {
                (entry["student"], entry["id"], entry["section"]) =
                    (json!(name), json!(id), json!(section));
                (entry["late"], entry["file"]) = (json!(is_late), json!(origin.file));
            }
            list.push(entry);
        }
        let ranked =
            self.field.entrants.iter().zip(&part.rows).filter(|(_, row)| row.result.is_ok());
        let mut all = part.ranking.json.clone();
        (all["bots"], all["out_of"]) =
            (ranked.map(|(it, _)| it.name.as_str()).collect(), json!(part.scale.top()));
        (all["ranking"], all["stopped"]) = (ranking.into(), stopped.into());
        all
    }

    /// For each row, the others that have its source.
    fn same_source_as(&self, part: &Part) -> Vec<Vec<&Text>> {
        let mut all = vec![Vec::new(); part.rows.len()];
        for group in part.same_sources(&self.field) {
            for &row in &group {
                all[row] = group
                    .iter()
                    .filter(|&&it| it != row)
                    .map(|&it| &self.field.entrants[it].name)
                    .collect();
            }
        }
        all
    }
}

fn key(part: &Part) -> String {
    part.game.to_string().to_lowercase()
}

fn about_a_student(it: &Student) -> Vec<Cell> {
    vec![
        Cell::text(&it.name),
        or_empty(it.id.as_ref()),
        or_empty(it.section.as_ref()),
        Cell::yes_or_no(it.is_late),
    ]
}

fn or_empty(text: Option<&Text>) -> Cell {
    text.map_or(Cell::EMPTY, Cell::text)
}
