//! A win, a loss or a bust: the felt takes its colour, and a bar under the felt says it.

use parlor_view::{Moment, MomentKind, TableView};
use ratatui::layout::Rect;
use ratatui::style::Style;

use super::canvas::Canvas;
use crate::tui::theme;

/// The felt, as the viewer's own latest moment colours it.
pub(super) fn felt(view: &TableView) -> Style {
    let usual = if view.is_in_a_tournament { theme::TOURNAMENT } else { theme::FELT };
    own_felt(view.moment.as_ref().filter(|it| it.is_own).map(|it| it.kind)).unwrap_or(usual)
}

pub(super) fn own_felt(moment: Option<MomentKind>) -> Option<Style> {
    match moment? {
        MomentKind::Win => Some(theme::FELT_WON),
        MomentKind::Loss => Some(theme::FELT_LOST),
        MomentKind::Bust | MomentKind::Wipeout => Some(theme::FELT_BUST),
        _ => None,
    }
}

pub(super) fn bar(canvas: &mut Canvas, row: Rect, moment: &Moment) {
    bar_of(canvas, row, moment.kind, &moment.title, moment.is_own || moment.is_final);
}

/// Each kind has a pattern of its own, for a terminal with no colours.
pub(super) fn bar_of(canvas: &mut Canvas, row: Rect, kind: MomentKind, title: &str, is_big: bool) {
    let (pattern, style) = match kind {
        MomentKind::Win if is_big => ("◆ ", theme::TURN),
        MomentKind::Bust | MomentKind::Wipeout => ("x ", theme::BANNER),
        MomentKind::AllIn => ("! ", theme::BANNER),
        MomentKind::Lead | MomentKind::Streak | MomentKind::TwentyOne => ("↑ ", theme::FACE),
        MomentKind::Win | MomentKind::Hold | MomentKind::Tie | MomentKind::Loss => {
            ("  ", theme::BAR)
        }
    };
    canvas.fill(row, style);
    canvas.centred(row, 0, pattern.repeat(usize::from(row.width / 2)));
    canvas.centred(row, 0, format!("   {}   ", title.to_uppercase()));
}
