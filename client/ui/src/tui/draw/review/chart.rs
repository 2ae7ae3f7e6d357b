//! A line chart, in characters that any terminal has or has a stand-in for.

use std::cmp::Ordering;

use parlor_protocol::{Axis, Chart, Marks, Point};
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use crate::tui::draw::canvas::Canvas;
use crate::tui::theme;

pub(super) fn draw(canvas: &mut Canvas, area: Rect, chart: &Chart) {
    // With an odd number of rows, the middle of the axis has one of its own.
    let plot_height = area.height.saturating_sub(3) | 1;
    let [head, body, foot] = area.layout(&Layout::vertical([1, plot_height, 1].map(Length)));
    let labels = chart.y.ticks.iter().map(|tick| &tick.label).chain([&chart.x.title]);
    let widest = labels.map(|label| Span::raw(label.as_str()).width()).max().unwrap_or(0);
    let columns = Layout::horizontal([Length(widest as u16), Fill(1)]).spacing(1);
    let ([gutter, plot], [x_title, x_labels]) = (body.layout(&columns), foot.layout(&columns));

    canvas.line(head, 0, Span::styled(chart.y.title.as_str(), theme::STRONG));
    canvas.line(head, 0, legend(&chart.marks).right_aligned());
    for tick in &chart.y.ticks {
        let row = row_of(tick.value, &chart.y, plot);
        canvas.line(gutter, row, Line::from(tick.label.as_str()).right_aligned());
        canvas.line(plot, row, Span::styled(". ".repeat(plot.width.into()), theme::FAINT));
    }
    canvas.line(x_title, 0, Line::styled(chart.x.title.as_str(), theme::STRONG).right_aligned());
    for tick in &chart.x.ticks {
        let label = Span::raw(tick.label.as_str());
        let last_that_fits = plot.width.saturating_sub(label.width() as u16);
        let column = column_of(tick.value, &chart.x, plot).min(last_that_fits);
        put(canvas, x_labels, (column, 0), label);
    }

    let cell =
        |point: &Point| (column_of(point.x, &chart.x, plot), row_of(point.y, &chart.y, plot));
    steps(canvas, plot, &chart.line.iter().map(cell).collect::<Vec<_>>());
    // The main mark is the first, and goes on top.
    for marks in chart.marks.iter().rev() {
        marks.points.iter().for_each(|point| put(canvas, plot, cell(point), symbol(marks)));
    }
}

/// A line that stays level until the next point, since a terminal has no slopes.
fn steps(canvas: &mut Canvas, plot: Rect, cells: &[(u16, u16)]) {
    let Some(&(_, mut from)) = cells.first() else { return };
    for column in 0..plot.width {
        let to = cells.iter().rfind(|cell| cell.0 <= column).map_or(from, |cell| cell.1);
        let (leaving, arriving) = match to.cmp(&from) {
            Ordering::Less => ("┘", "┌"),
            Ordering::Equal => ("─", "─"),
            Ordering::Greater => ("┐", "└"),
        };
        let upright = (from.min(to)..from.max(to)).map(|row| (row, "│"));
        for (row, piece) in upright.chain([(from, leaving), (to, arriving)]) {
            put(canvas, plot, (column, row), Span::styled(piece, theme::ACCENT));
        }
        from = to;
    }
}

fn legend(marks: &[Marks]) -> Line<'_> {
    marks
        .iter()
        .flat_map(|it| [Span::raw("  "), symbol(it), format!(" {}", it.label).into()])
        .collect()
}

fn symbol(marks: &Marks) -> Span<'static> {
    match marks.is_main {
        true => Span::styled("!", theme::BAD.reversed()),
        false => Span::styled("x", theme::BAD),
    }
}

fn column_of(value: i64, axis: &Axis, plot: Rect) -> u16 {
    (axis.fraction(value) * f64::from(plot.width.saturating_sub(1))).round() as u16
}

fn row_of(value: i64, axis: &Axis, plot: Rect) -> u16 {
    ((1.0 - axis.fraction(value)) * f64::from(plot.height.saturating_sub(1))).round() as u16
}

fn put(canvas: &mut Canvas, area: Rect, (column, row): (u16, u16), text: Span) {
    let rest = Rect { x: area.x + column, width: area.width.saturating_sub(column), ..area };
    // A cell keeps its old style otherwise, and the grid under it is faint.
    canvas.line(rest, row, text.not_dim());
}
