//! A tile for each game, shown where the list of tables would be while it is empty.

use parlor_protocol::games::GameKind;
use parlor_view::GameInfo;
use ratatui::layout::Constraint::Length;
use ratatui::layout::{Flex, Layout, Rect};
use ratatui::text::Span;

use crate::tui::draw::canvas::{Canvas, middle, rows};
use crate::tui::draw::pieces::DIE;
use crate::tui::draw::table::games::picture;
use crate::tui::theme;

const MOTTO_WIDTH: u16 = 15;

pub(super) fn draw(canvas: &mut Canvas, area: Rect) {
    if area.height <= DIE.height {
        return;
    }
    let felt = middle(area, 96, if area.height >= 15 { 13 } else { 9 });
    canvas.fill(felt, theme::FELT);
    let widths =
        |least| GameKind::ALL.iter().map(move |&game| picture(game).emblem_width.max(least));
    let has_mottoes = widths(MOTTO_WIDTH).map(|width| width + 1).sum::<u16>() <= felt.width + 1;
    let layout = Layout::horizontal(widths(if has_mottoes { MOTTO_WIDTH } else { 0 }).map(Length));
    let places = layout.flex(Flex::SpaceEvenly).split(middle(felt, felt.width, DIE.height + 2));
    for (&game, &place) in GameKind::ALL.iter().zip(places.iter()) {
        let info = GameInfo::of(game);
        (picture(game).emblem)(canvas, rows(place, 0, DIE.height));
        let key = Span::styled(format!("{} ", info.menu_key), theme::FELT_GOLD);
        canvas.centred(place, DIE.height, vec![key, Span::styled(info.name, theme::STRONG)]);
        if has_mottoes {
            canvas.centred(place, DIE.height + 1, Span::styled(info.motto, theme::FELT_FAINT));
        }
    }
}
