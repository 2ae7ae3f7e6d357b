//! A table's sentences, each with what it is, so that no view has to read one to find out.

use std::fmt;

use serde::Serialize;

use crate::sentence::as_heading;
use crate::{Event, Seats, Table, Verdict};

/// Enough of a round's story for someone who arrives to see where it stands.
pub const RECAP_LINES: usize = 16;

/// One sentence. `Display` gives it as plain text, in which a heading is set off by dashes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Line {
    pub kind: LineKind,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum LineKind {
    /// Something that has happened at the table.
    Play,
    /// A round begins.
    Heading,
    /// The viewer's own result.
    Won,
    Lost,
    /// Something about the table that is no part of its play, such as who is connected.
    Notice,
}

impl Line {
    pub(super) fn new(kind: LineKind, text: impl Into<String>) -> Self {
        Self { kind, text: text.into() }
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.kind {
            LineKind::Heading => f.pad(&as_heading(&self.text)),
            _ => f.pad(&self.text),
        }
    }
}

/// The lines for `event`, which has yet to be applied, as whoever has the seats `own` reads them.
pub(super) fn lines(table: &Table, event: &Event, own: Seats) -> Vec<Line> {
    if let Event::RoundBegan { .. } = event {
        return vec![Line::new(LineKind::Heading, table.round_title(table.next_round()))];
    }
    let verdicts = verdicts(table, event, own);
    // When two at one keyboard play each other, the win is the news.
    let kind = match () {
        () if verdicts.contains(&Verdict::Win) => LineKind::Won,
        () if verdicts.contains(&Verdict::Loss) => LineKind::Lost,
        () => LineKind::Play,
    };
    table.tell(event).into_iter().map(|text| Line::new(kind, text)).collect()
}

/// What `event`, which has yet to be applied, decides for the seats `own`.
pub(super) fn verdicts(table: &Table, event: &Event, own: Seats) -> Vec<Verdict> {
    let &Event::Play(play) = event else { return Vec::new() };
    let outcomes = table.game.outcomes(play).into_iter();
    outcomes.filter(|&(seat, _)| own.contains(seat)).map(|(_, it)| it.verdict()).collect()
}
