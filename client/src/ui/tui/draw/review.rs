//! A review, and its two charts.

use parlor_protocol::{Face, Review};
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Flex, Layout, Rect, Size};
use ratatui::style::Style;
use ratatui::text::Span;
use ratatui::widgets::Sparkline;

use super::canvas::{Canvas, rows, wrap};
use crate::model::Reviewed;
use crate::ui::tui::theme;

/// The colours of a chart's figures, and of what they are measured against.
#[derive(Clone, Copy)]
struct Ink {
    strong: Style,
    faint: Style,
}

const WIDTH: u16 = 76;
const CHART_HEIGHT: u16 = 11;
/// Two columns for the times seen, one for the times expected, and a gap.
const FACE_WIDTH: u16 = 4;

pub(super) fn popup(canvas: &mut Canvas, over: Rect, reviewed: &Reviewed) {
    let lines = reviewed.review.lines.iter().map(|line| line.as_str().trim());
    let styles = [theme::STRONG].into_iter().chain(std::iter::repeat(theme::PLAIN));
    let wrapped =
        |(line, style)| wrap(line, WIDTH).into_iter().map(move |it| Span::styled(it, style));
    let words: Vec<Span> = lines.zip(styles).flat_map(wrapped).collect();
    let below = words.len() as u16 + 1;
    let inside = canvas.popup(over, "Review", Size::new(WIDTH, below + CHART_HEIGHT));
    (0..).zip(words).for_each(|(row, line)| canvas.line(inside, row, line));
    let ink = Ink { strong: theme::ACCENT, faint: theme::FAINT };
    charts(canvas, rows(inside, below, CHART_HEIGHT), reviewed, ink);
}

/// The charts, on a table whose game is over. Under them is a free row, and then the gist.
pub(super) fn on_the_felt(canvas: &mut Canvas, area: Rect, reviewed: &Reviewed) {
    let ink = Ink { strong: theme::FELT_GOLD, faint: theme::FELT_FAINT };
    charts(canvas, rows(area, 0, area.height.saturating_sub(2)), reviewed, ink);
    if let Some(gist) = reviewed.review.lines.get(1) {
        canvas.centred(area, area.height.saturating_sub(1), gist.as_str().trim());
    }
}

fn charts(canvas: &mut Canvas, area: Rect, Reviewed { of, review, .. }: &Reviewed, ink: Ink) {
    let faces_width = Length(FACE_WIDTH.saturating_mul(review.faces.len() as u16));
    if review.chances.is_empty() {
        let [middle] = area.layout(&Layout::horizontal([faces_width]).flex(Flex::Center));
        return faces(canvas, middle, &review.faces, ink);
    }
    let [left, right] = area.layout(&Layout::horizontal([Fill(1), faces_width]).spacing(3));
    canvas.line(left, 0, format!("Chance to win: {of}"));
    chances(canvas, rows(left, 1, left.height), &review.chances, ink);
    faces(canvas, right, &review.faces, ink);
}

fn chances(canvas: &mut Canvas, area: Rect, chances: &[u16], ink: Ink) {
    let [axis, rest] = area.layout(&Layout::horizontal([Length(5), Fill(1)]));
    let [plot, foot] = rest.layout(&Layout::vertical([Fill(1), Length(1)]));
    let lowest = plot.height.saturating_sub(1);
    for (row, label) in [(0, "100%"), (lowest / 2, " 50%"), (lowest, "  0%")] {
        canvas.line(axis, row, Span::styled(label, ink.faint));
    }
    canvas.line(foot, 0, Span::styled("first roll", ink.faint));
    canvas.line(foot, 0, Span::styled("end", ink.faint).into_right_aligned_line());
    let (last_point, last_column) = (chances.len() - 1, usize::from(plot.width.max(2)) - 1);
    let point_at = |column| (column * last_point + last_column / 2) / last_column;
    let columns = (0..=last_column).map(|column| u64::from(chances[point_at(column)]));
    let line = Sparkline::default().data(columns).max(Review::CERTAIN.into());
    canvas.widget(plot, line.style(ink.strong));
}

fn faces(canvas: &mut Canvas, area: Rect, faces: &[Face], ink: Ink) {
    let key = vec![
        Span::styled("██", ink.strong),
        Span::raw(" seen  "),
        Span::styled("█", ink.faint),
        Span::raw(" expected"),
    ];
    canvas.line(area, 0, key);
    let hundredths = |face: &Face| (100 * u64::from(face.seen), u64::from(face.expected));
    let highest = faces.iter().map(hundredths).map(|(seen, due)| seen.max(due)).max();
    let places = Layout::horizontal(faces.iter().map(|_| Length(FACE_WIDTH)));
    for (face, &place) in faces.iter().zip(places.split(rows(area, 1, area.height)).iter()) {
        let [plot, foot] = place.layout(&Layout::vertical([Fill(1), Length(1)]));
        let [wide, narrow] = plot.layout(&Layout::horizontal([Length(2), Length(1)]));
        let (seen, expected) = hundredths(face);
        let bar = |height| Sparkline::default().data([height; 2]).max(highest.unwrap_or_default());
        canvas.widget(wide, bar(seen).style(ink.strong));
        canvas.widget(narrow, bar(expected).style(ink.faint));
        canvas.line(foot, 0, format!("{:>2}", face.value));
    }
}
