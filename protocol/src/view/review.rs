//! What every view makes of a review, whichever version of the server it came from.

use std::fmt;

use crate::{Axis, Chart, ExplainedReview, Lesson, Point, Review, Text, Tick};

/// The upright axis of a chart of the chance to win.
pub fn chance_axis() -> Axis {
    let certain = i64::from(Review::CERTAIN);
    let tick = |percent| Tick {
        value: certain * percent / 100,
        label: Text::lossy(&format!("{percent}%")),
    };
    let ticks = [0, 50, 100].map(tick).into();
    Axis { title: Text::lossy("Your chance to win"), low: 0, high: certain, ticks }
}

/// A server of version 1 sends only the figures, so their first two lines stand in for a verdict.
pub fn explain_figures(figures: Review) -> ExplainedReview {
    let line = |at: usize| Text::lossy(figures.lines.get(at).map_or("", |it| it.as_str().trim()));
    let chart = chart_of(&figures.chances);
    ExplainedReview { headline: line(0), reason: line(1), lesson: None, chart, figures }
}

fn chart_of(chances: &[u16]) -> Option<Chart> {
    let line: Vec<_> = (0..).zip(chances).map(|(x, &y)| Point { x, y: y.into() }).collect();
    let high = line.last()?.x;
    let tick = |value, label| Tick { value, label: Text::lossy(label) };
    let ticks = vec![tick(0, "first"), tick(high, "last")];
    Some(Chart {
        description: Text::lossy("Chart of your chance to win, move by move."),
        x: Axis { title: Text::lossy("Move"), low: 0, high, ticks },
        y: chance_axis(),
        line,
        marks: Vec::new(),
    })
}

impl fmt::Display for Lesson {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.title, self.text)
    }
}

/// The lines that follow the verdict, where a review is all text. The figures come after them.
pub fn explanation_lines(review: &ExplainedReview) -> impl Iterator<Item = String> {
    let lesson = review.lesson.iter().map(|lesson| format!("  {lesson}"));
    [format!("  {}", review.reason)].into_iter().chain(lesson)
}
