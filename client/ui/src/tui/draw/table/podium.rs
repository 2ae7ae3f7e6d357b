//! The end of a match: a step for each player, the highest for the winner.

use parlor_view::PodiumPlace;
use ratatui::layout::Constraint::Max;
use ratatui::layout::{Flex, Layout, Rect};
use ratatui::text::Span;
use ratatui::widgets::{Block, BorderType};

use super::seats::{Scene, sum};
use crate::tui::draw::avatar::avatar;
use crate::tui::draw::canvas::{Canvas, inset, middle, rows, wrap};
use crate::tui::theme;

const HEIGHT: u16 = 14;
const TALLEST_STEP: u16 = 10;

pub(super) fn draw(canvas: &mut Canvas, area: Rect, scene: &Scene) {
    let series = scene.view.centre.standing.clone().unwrap_or_default();
    canvas.centred(area, area.height.saturating_sub(1), Span::styled(series, theme::FELT_GOLD));
    let area = middle(area, area.width, HEIGHT);
    // The second stands to the left of the first, as on any podium.
    let mut order: Vec<&PodiumPlace> = scene.view.podium.iter().collect();
    if order.len() > 2 {
        order.swap(0, 1);
    }
    let layout = Layout::horizontal(order.iter().map(|_| Max(22))).flex(Flex::Center).spacing(1);
    for (entry, &column) in order.into_iter().zip(layout.split(inset(area, 1, 0)).iter()) {
        step(canvas, column, entry, avatar(scene.avatars, Some(entry.id)));
    }
}

fn step(canvas: &mut Canvas, column: Rect, entry: &PodiumPlace, face: Span) {
    let below_first = entry.place.map_or(2, |place| place.0.saturating_sub(1).min(3) as u16);
    let height = TALLEST_STEP - 2 * below_first;
    let top = HEIGHT - height;
    let block = rows(column, top, height);
    canvas.fill(block, if entry.is_winner { theme::TURN } else { theme::FACE_OLD });
    canvas.widget(block, Block::bordered().border_type(BorderType::Rounded));
    let block = inset(block, 1, 1);
    let place = entry.place.map(|place| place.to_string()).unwrap_or_default();
    canvas.centred(block, 0, vec![face, Span::styled(format!(" {place}"), theme::STRONG)]);
    sum(canvas, block, 1, Span::raw(&entry.result));
    let style = if entry.is_winner { theme::FELT_GOLD } else { theme::FELT.bold() };
    let name = format!("{}{}", entry.name, if entry.is_own { " (you)" } else { "" });
    let crown = entry.is_winner.then(|| "◆ ◆ ◆".to_owned());
    let lines = crown.into_iter().chain(wrap(&name, column.width)).collect::<Vec<_>>();
    for (row, line) in (0..top).rev().zip(lines.into_iter().rev()) {
        canvas.centred(column, row, Span::styled(line, style));
    }
}
