//! A win, a loss or a bust: the felt takes its colour, and a bar under the felt says it.

use parlor_view::{Moment, MomentKind, TableView};
use ratatui::layout::Rect;
use ratatui::style::Style;

use super::canvas::Canvas;
use crate::tui::theme;

/// The felt, as the viewer's own latest moment colours it.
pub(super) fn felt(view: &TableView) -> Style {
    match view.moment.as_ref().filter(|it| it.is_own).map(|it| it.kind) {
        Some(MomentKind::Win) => theme::FELT_WON,
        Some(MomentKind::Loss) => theme::FELT_LOST,
        Some(MomentKind::Bust | MomentKind::Wipeout) => theme::FELT_BUST,
        _ if view.is_in_a_tournament => theme::TOURNAMENT,
        _ => theme::FELT,
    }
}

/// Each kind has a pattern of its own, for a terminal with no colours.
pub(super) fn bar(canvas: &mut Canvas, row: Rect, moment: &Moment) {
    let (pattern, style) = match moment.kind {
        MomentKind::Win if moment.is_own || moment.is_final => ("◆ ", theme::TURN),
        MomentKind::Bust | MomentKind::Wipeout => ("x ", theme::BANNER),
        MomentKind::AllIn => ("! ", theme::BANNER),
        MomentKind::Lead | MomentKind::Streak | MomentKind::TwentyOne => ("↑ ", theme::FACE),
        MomentKind::Win | MomentKind::Hold | MomentKind::Tie | MomentKind::Loss => {
            ("  ", theme::BAR)
        }
    };
    canvas.fill(row, style);
    canvas.centred(row, 0, pattern.repeat(usize::from(row.width / 2)));
    canvas.centred(row, 0, format!("   {}   ", moment.title.to_uppercase()));
}
