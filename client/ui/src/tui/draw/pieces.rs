//! Cards and dice.

use ratatui::layout::{Rect, Size};
use ratatui::style::Style;
use ratatui::text::Span;
use ratatui::widgets::{Block, BorderType};

use super::canvas::{Canvas, inset, wrap};
use crate::tui::theme;

pub(super) const DIE: Size = Size::new(9, 5);
const SMALL_CARD: Size = Size::new(4, 3);
const LARGE_CARD: Size = Size::new(7, 5);
/// A card under another still shows its edge and its number.
const CARD_CORNER: u16 = 3;

/// Lays out cards in the middle of `area`. They overlap if they must, and too many for that are listed.
pub(super) fn hand(canvas: &mut Canvas, area: Rect, cards: &[u16]) {
    let card = if area.height >= LARGE_CARD.height { LARGE_CARD } else { SMALL_CARD };
    let spare = area.width.saturating_sub(card.width);
    if cards.len() > usize::from(spare / CARD_CORNER) + 1 {
        let values = Vec::from_iter(cards.iter().map(u16::to_string)).join(" ");
        let rows = (0..).zip(wrap(&values, area.width));
        return rows.for_each(|(row, values)| {
            canvas.centred(area, row, Span::styled(values, theme::FACE))
        });
    }
    let Some(others) = (cards.len() as u16).checked_sub(1) else { return };
    let step = (card.width + 1).min(spare / others.max(1));
    let left = area.x + (spare - step * others) / 2;
    for (index, &value) in (0..).zip(cards) {
        let style = if value % 2 == 0 { theme::FACE } else { theme::FACE_RED };
        let face = blank(
            canvas,
            Rect::new(left + index * step, area.y, card.width, card.height).intersection(area),
            style,
        );
        canvas.line(face, 0, value.to_string());
        canvas.centred(face, 1, "◆");
        // Half covered, an 11 would read as a 1.
        if step >= card.width || index == others {
            canvas.line(face, 2, format!("{value:>5}"));
        }
    }
}

/// Draws a die in the top left corner of `area`.
pub(super) fn die(canvas: &mut Canvas, area: Rect, value: u16, style: Style) {
    let [none, centre, left, right, both] = ["", "   ●", " ●", "     ●", " ●   ●"];
    let pips = match value {
        1 => [none, centre, none],
        2 => [left, none, right],
        3 => [left, centre, right],
        4 => [both, none, both],
        5 => [both, centre, both],
        _ => [both, both, both],
    };
    let face =
        blank(canvas, Rect::new(area.x, area.y, DIE.width, DIE.height).intersection(area), style);
    for (row, pips) in (0..).zip(pips) {
        canvas.line(face, row, pips);
    }
}

fn blank(canvas: &mut Canvas, area: Rect, style: Style) -> Rect {
    canvas.fill(area, style);
    canvas.widget(
        area,
        Block::bordered().border_type(BorderType::Rounded).border_style(theme::FACE_EDGE),
    );
    inset(area, 1, 1)
}
