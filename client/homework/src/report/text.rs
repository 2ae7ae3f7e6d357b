//! A report as a person reads it.

use parlor_protocol::counted;
use parlor_view::columns;

use super::Report;
use crate::bot::Entrant;
use crate::marks::{Part, Row};
use crate::remedy::{Blame, Remedy};
use crate::words::listed;

/// In a summary, this many who are not ranked get a line each, with the reason. The rest are only named.
const REASONS_GIVEN: usize = 10;

impl Report {
    pub fn text(&self) -> Vec<String> {
        let paragraphs = self.parts.iter().flat_map(|part| {
            let notes = self.best_first(part).filter(|(_, row)| row.result.is_ok());
            let notes = notes.flat_map(|(it, row)| {
                row.origin.notes.iter().map(|note| format!("{}: {note}", it.name))
            });
            let own_mark = match &part.rows[..] {
                [Row { result: Ok(ranked), .. }] => vec![part.scale.in_words(ranked.mark)],
                _ => Vec::new(),
            };
            let first = [
                self.table(part),
                own_mark,
                notes.collect(),
                Vec::from_iter(self.same_sources(part)),
            ];
            first
                .into_iter()
                .chain(part.ranking.details.clone())
                .filter(|_| part.rows.iter().any(|it| it.result.is_ok()))
        });
        Vec::from_iter(paragraphs.filter(|it| !it.is_empty())).join(&String::new())
    }

    /// Why each of the rest is not ranked. A missing tool is named once, after the others.
    pub fn complaints(&self) -> Vec<String> {
        let each = |part| {
            let own = self.unranked(part).filter(|(.., remedy)| remedy.blame != Blame::MissingTool);
            let own = own.map(move |(entrant, row, remedy)| {
                let notes = String::from_iter(row.origin.notes.iter().map(|it| format!("{it} ")));
                let gap = if remedy.code.is_empty() { "" } else { "\n" };
                format!("{} is not ranked{}. {notes}{remedy}{gap}", entrant.name, self.at(part))
            });
            own.chain(self.missing_tools(part))
        };
        self.parts.iter().flat_map(each).collect()
    }

    /// A few lines, however large the class, for when the rest is in a file.
    pub fn summary(&self) -> Vec<String> {
        let late = self.those("Late", |row| {
            self.field.entrants[row].student.as_ref().is_some_and(|it| it.is_late)
        });
        self.parts.iter().flat_map(|part| self.summary_of(part)).chain(late).collect()
    }

    fn summary_of(&self, part: &Part) -> Vec<String> {
        let mut marks =
            Vec::from_iter(part.rows.iter().flat_map(|it| &it.result).map(|it| it.mark));
        marks.sort_by(|one, other| other.total_cmp(one));
        let spread = marks
            .chunk_by(|one, other| one == other)
            .map(|it| format!("{} got {}", it.len(), it[0]));
        let spread = if marks.is_empty() {
            String::new()
        } else {
            format!(" Out of {}: {}.", part.scale.top(), listed(spread))
        };
        let whom = counted(part.rows.len(), if self.has_students() { "student" } else { "bot" });
        let mut lines = vec![format!("{}: {} of {whom} ranked.{spread}", part.game, marks.len())];

        let mut unranked =
            self.unranked(part).filter(|(.., remedy)| remedy.blame != Blame::MissingTool);
        let reason = |(entrant, _, remedy): (&Entrant, _, &Remedy)| {
            let fault = remedy.words.split_inclusive(". ").next().unwrap_or_default();
            format!("  {} is left for you. {}", entrant.name, fault.trim_end())
        };
        lines.extend(unranked.by_ref().take(REASONS_GIVEN).map(reason));
        let rest = listed(unranked.map(|(it, ..)| &it.name));
        lines.extend((!rest.is_empty()).then(|| format!("  Also left for you: {rest}")));
        let rows = &part.rows;
        let to_look_at = [
            self.those("The starter, unchanged", |row| rows[row].origin.is_a_starter),
            self.those("Had several programs, of which the name or date chose one", |row| {
                rows[row].origin.was_chosen_by_name
            }),
            self.those("Use chance, so their marks may vary", |row| {
                rows[row].result.as_ref().is_ok_and(|it| !it.is_exact)
            }),
            self.same_sources(part),
        ];
        lines.extend(
            self.missing_tools(part)
                .chain(to_look_at.into_iter().flatten())
                .map(|it| format!("  {it}")),
        );
        lines
    }

    /// A line that names everyone of whom something is so, if there is anyone.
    fn those(&self, title: &str, is_so: impl Fn(usize) -> bool) -> Option<String> {
        let rows = Vec::from_iter((0..self.field.count()).filter(|&row| is_so(row)));
        (!rows.is_empty())
            .then(|| format!("{title} ({}): {}", rows.len(), listed(self.names(&rows))))
    }

    fn table(&self, part: &Part) -> Vec<String> {
        let line = |(entrant, Row { origin, result }): (&Entrant, &Row)| {
            let ranked = result.as_ref().ok()?;
            let file =
                origin.file.as_ref().filter(|it| !entrant.name.as_str().ends_with(it.as_str()));
            let is_late = entrant.student.as_ref().is_some_and(|it| it.is_late);
            let remarks = [
                file.map(|it| it.as_str()),
                is_late.then_some("late"),
                (!ranked.is_exact).then_some("not exact"),
            ];
            let end = [ranked.mark.to_string(), listed(remarks.into_iter().flatten())];
            Some(
                [
                    &[ranked.place.rank.to_string(), entrant.name.to_string()],
                    &ranked.place.shown[..],
                    &end,
                ]
                .concat(),
            )
        };
        let headings = [&["Rank", "Bot"], part.ranking.headings, &["Mark", ""]].concat();
        [
            vec![part.ranking.title.clone()],
            columns(&headings, self.best_first(part).filter_map(line)),
        ]
        .concat()
    }

    fn same_sources(&self, part: &Part) -> Option<String> {
        let groups = part.same_sources(&self.field);
        let groups =
            Vec::from_iter(groups.iter().map(|rows| format!("({})", listed(self.names(rows)))));
        (!groups.is_empty()).then(|| {
            format!("The same source, apart from comments and spacing: {}", groups.join(" "))
        })
    }

    fn missing_tools(&self, part: &Part) -> impl Iterator<Item = String> + use<> {
        let mut all = Vec::from_iter(
            self.unranked(part).filter(|(.., remedy)| remedy.blame == Blame::MissingTool),
        );
        all.sort_by_key(|(.., remedy)| &remedy.words);
        let line = |bots: &[(&Entrant, &Row, &Remedy)]| {
            format!(
                "{} Not ranked{} for that: {}.",
                bots[0].2,
                self.at(part),
                listed(bots.iter().map(|it| &it.0.name))
            )
        };
        Vec::from_iter(all.chunk_by(|one, other| one.2.words == other.2.words).map(line))
            .into_iter()
    }

    fn unranked<'a>(
        &'a self,
        part: &'a Part,
    ) -> impl Iterator<Item = (&'a Entrant, &'a Row, &'a Remedy)> {
        self.best_first(part)
            .filter_map(|(entrant, row)| Some((entrant, row, row.result.as_ref().err()?)))
    }

    /// Such as " at Pig", where there is another game to tell it from.
    fn at(&self, part: &Part) -> String {
        if self.parts.len() > 1 { format!(" at {}", part.game) } else { String::new() }
    }
}
