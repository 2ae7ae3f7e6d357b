//! Under the header of every screen: how the tournament stands for the person.

use parlor_core::Model;
use ratatui::layout::Rect;

use super::canvas::{Canvas, inset, wrap};
use crate::tui::state::Ui;
use crate::tui::theme;

pub(super) fn rows(model: &Model, ui: &Ui) -> Vec<String> {
    let Some(sentence) = model.tournament_sentence() else { return Vec::new() };
    let call = model.tournament_view().and_then(|view| view.call);
    let key = call.map(|call| format!(" Press {}.", call.button.keys)).unwrap_or_default();
    let words = format!("Tournament: {}{key}", sentence.on_screen(ui.since_reported));
    wrap(&words, ui.size.width.saturating_sub(2))
}

pub(super) fn draw(canvas: &mut Canvas, area: Rect, rows: Vec<String>, model: &Model) {
    canvas.fill(area, if model.is_called() { theme::TURN } else { theme::TOURNAMENT });
    (0..).zip(rows).for_each(|(row, words)| canvas.line(inset(area, 1, 0), row, words));
}
