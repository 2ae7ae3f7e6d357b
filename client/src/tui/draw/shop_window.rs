//! The three games, shown where the list of tables would be while it is empty.

use ratatui::layout::Constraint::Length;
use ratatui::layout::{Flex, Layout, Rect};
use ratatui::text::Span;

use super::Canvas;
use super::canvas::{middle, rows};
use super::pieces::{DIE, die, hand};
use crate::tui::form::GAMES;
use crate::tui::theme;

const MOTTOES: [&str; GAMES.len()] = ["Make your point", "Push your luck", "Beat the dealer"];
const WIDE_ENOUGH_FOR_MOTTOES: u16 = 51;

pub(super) fn draw(canvas: &mut Canvas, area: Rect) {
    if area.height < DIE.height + 2 {
        return;
    }
    let felt = middle(area, 96, if area.height >= 15 { 13 } else { 9 });
    canvas.fill(felt, theme::FELT);
    let shelf = middle(felt, felt.width, DIE.height + 2);
    let has_mottoes = felt.width >= WIDE_ENOUGH_FOR_MOTTOES;
    let widths = [2 * DIE.width + 1, if has_mottoes { 15 } else { DIE.width }, 15].map(Length);
    let places: [Rect; 3] = shelf.layout(&Layout::horizontal(widths).flex(Flex::SpaceEvenly));
    let [craps, pig, twentyone] = places.map(|place| rows(place, 0, DIE.height));
    die(canvas, craps, 3, theme::FACE_RED);
    die(canvas, Rect { x: craps.x + DIE.width + 1, width: DIE.width, ..craps }, 4, theme::FACE_RED);
    die(canvas, middle(pig, DIE.width, DIE.height), 6, theme::FACE);
    hand(canvas, twentyone, &[10, 11]);
    for (index, place) in places.into_iter().enumerate() {
        let key = Span::styled(format!("{} ", index + 1), theme::FELT_GOLD);
        canvas.centred(place, DIE.height, vec![key, Span::styled(GAMES[index], theme::STRONG)]);
        if has_mottoes {
            canvas.centred(place, DIE.height + 1, Span::styled(MOTTOES[index], theme::FELT_FAINT));
        }
    }
}
