//! A table's sentences, each with what it is, so that no view has to read one to find out.

use std::fmt;

use parlor_protocol::{Event, EventNumber, Seats, Table, Verdict};
use serde::Serialize;
use ts_rs::TS;

use crate::narrate::{Narrate, as_heading};
use crate::pacing::Cue;

/// Enough of a round's story for someone who arrives to see where it stands.
pub const RECAP_LINES: usize = 16;

/// One sentence. `Display` gives it as plain text, in which a heading is set off by dashes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct StoryLine {
    pub kind: LineKind,
    pub text: String,
    /// The event that it tells of, by which someone who returns knows it. Other lines have 0.
    pub event: EventNumber,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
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

impl StoryLine {
    pub fn new(kind: LineKind, text: impl Into<String>) -> Self {
        Self { kind, text: text.into(), event: EventNumber::default() }
    }
}

impl fmt::Display for StoryLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.kind {
            LineKind::Heading => f.pad(&as_heading(&self.text)),
            _ => f.pad(&self.text),
        }
    }
}

/// The lines for `event`, which has yet to be applied, as whoever has the seats `own` reads them.
pub(super) fn lines(table: &Table, event: &Event, own: Seats) -> Vec<StoryLine> {
    if let Event::RoundBegan { .. } = event {
        return vec![StoryLine::new(LineKind::Heading, table.round_title(table.next_round()))];
    }
    let verdicts = verdicts(table, event, own);
    // When two at one keyboard play each other, the win is the news.
    let kind = match () {
        () if verdicts.contains(&Verdict::Win) => LineKind::Won,
        () if verdicts.contains(&Verdict::Loss) => LineKind::Lost,
        () => LineKind::Play,
    };
    // The later lines of a match's result are the others' places, and neither wins nor losses.
    let is_a_podium = matches!(event, &Event::Play(play) if Cue::of(play) == Cue::Finale);
    let kind = |index| if is_a_podium && index > 0 { LineKind::Play } else { kind };
    let lines = table.tell(event).into_iter().enumerate();
    lines.map(|(index, text)| StoryLine::new(kind(index), text)).collect()
}

/// What `event`, which has yet to be applied, decides for the seats `own`.
fn verdicts(table: &Table, event: &Event, own: Seats) -> Vec<Verdict> {
    let &Event::Play(play) = event else { return Vec::new() };
    // A hand in a match is won or lost, though it has no outcome of its own.
    let outcomes = table.game.outcomes(play).into_iter().chain(play.settlement());
    outcomes.filter(|&(seat, _)| own.contains(seat)).map(|(_, it)| it.verdict()).collect()
}
