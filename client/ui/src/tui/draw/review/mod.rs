//! A review: its verdict, its lesson and its chart, and for those who ask, its figures.

mod chart;

use parlor_core::Reviewed;
use parlor_protocol::Face;
use parlor_view::lesson_line;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Flex, Layout, Rect, Size};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::Sparkline;

use super::canvas::{Canvas, middle, rows, wrap};
use crate::tui::theme;

/// The most room inside the box that leaves the question in sight on the smallest screen.
const INSIDE: Size = Size::new(76, 18);
/// Two columns for the times seen, one for the times expected, and a gap.
const FACE_WIDTH: u16 = 4;

pub(super) fn popup(canvas: &mut Canvas, over: Rect, Reviewed { of, review, .. }: &Reviewed) {
    // In a low box the chart needs every row that it can get.
    let gap = (over.height > INSIDE.height).then(Line::default);
    let mut words = wrapped(review.headline.as_str(), INSIDE.width, theme::ACCENT);
    words.extend(wrapped(review.reason.as_str(), INSIDE.width, theme::PLAIN));
    if let Some(lesson) = &review.lesson {
        words.extend(gap.clone());
        words.extend(wrapped(&lesson_line(lesson), INSIDE.width, theme::PLAIN));
    }
    let height = if review.chart.is_some() { INSIDE.height } else { words.len() as u16 };
    let inside = canvas.popup(over, &format!("Review for {of}"), Size { height, ..INSIDE });
    words.extend(gap);
    let below = write(canvas, inside, words);
    review.chart.iter().for_each(|it| chart::draw(canvas, below, it));
}

pub(super) fn figures(canvas: &mut Canvas, over: Rect, Reviewed { of, review, .. }: &Reviewed) {
    let inside = canvas.popup(over, &format!("Figures for {of}"), INSIDE);
    let lines = review.figures.lines.iter().map(|line| line.as_str().trim());
    let words = lines.flat_map(|line| wrapped(line, INSIDE.width, theme::PLAIN));
    let below = write(canvas, inside, words.chain([Line::default()]).collect());
    let width = Length(FACE_WIDTH.saturating_mul(review.figures.faces.len() as u16));
    let [centre] = below.layout(&Layout::horizontal([width]).flex(Flex::Center));
    faces(canvas, centre, &review.figures.faces);
}

/// The words, on a table whose game is over. A chart has no room there, and the last two rows
/// are left for the caption.
pub(super) fn on_the_felt(canvas: &mut Canvas, area: Rect, reviewed: &Reviewed) {
    let review = &reviewed.review;
    let mut words = wrapped(&reviewed.verdict(), area.width, theme::FELT_GOLD);
    words.extend(wrapped(review.reason.as_str(), area.width, theme::PLAIN));
    let lesson = review.lesson.iter().map(lesson_line);
    words.extend(lesson.flat_map(|it| wrapped(&it, area.width, theme::FELT_FAINT)));
    let room = rows(area, 0, area.height.saturating_sub(2));
    let room = middle(room, room.width, words.len() as u16);
    write(canvas, room, words.into_iter().map(Line::centered).collect());
}

fn wrapped(text: &str, width: u16, style: Style) -> Vec<Line<'static>> {
    wrap(text, width).into_iter().map(|line| Span::styled(line, style).into()).collect()
}

/// Writes from the top of an area, and gives what is left of it.
fn write(canvas: &mut Canvas, area: Rect, lines: Vec<Line>) -> Rect {
    let used = lines.len().min(area.height.into()) as u16;
    (0..used).zip(lines).for_each(|(row, line)| canvas.line(area, row, line));
    rows(area, used, area.height)
}

fn faces(canvas: &mut Canvas, area: Rect, faces: &[Face]) {
    let key = vec![
        Span::styled("██", theme::ACCENT),
        Span::raw(" seen  "),
        Span::styled("█", theme::FAINT),
        Span::raw(" expected"),
    ];
    canvas.line(area, 0, key);
    let hundredths = |face: &Face| (100 * u64::from(face.seen), u64::from(face.expected));
    let highest = faces.iter().map(hundredths).map(|(seen, due)| seen.max(due)).max();
    // A `Layout` would take minutes over the thousands of faces that a server could send.
    for (face, x) in faces.iter().zip((area.left()..area.right()).step_by(FACE_WIDTH.into())) {
        let place = Rect { x, width: FACE_WIDTH, ..rows(area, 1, area.height) };
        let [plot, foot] = place.layout(&Layout::vertical([Fill(1), Length(1)]));
        let [wide, narrow] = plot.layout(&Layout::horizontal([Length(2), Length(1)]));
        let (seen, expected) = hundredths(face);
        let bar = |height| Sparkline::default().data([height; 2]).max(highest.unwrap_or_default());
        canvas.widget(wide, bar(seen).style(theme::ACCENT));
        canvas.widget(narrow, bar(expected).style(theme::FAINT));
        canvas.line(foot, 0, format!("{:>2}", face.value));
    }
}
