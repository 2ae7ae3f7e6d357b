//! Under the header of every screen: a pause, the host's announcement, and how the tournament stands.

use parlor_core::Model;
use ratatui::layout::Rect;
use ratatui::style::Style;

use super::canvas::{Canvas, inset, wrap};
use crate::tui::state::Ui;
use crate::tui::theme;

pub(super) fn rows(model: &Model, ui: &Ui) -> Vec<(String, Style)> {
    let bulletin = model.party().bulletin();
    let announcement = bulletin.announcement().map(|text| format!("Host: {text} (/dismiss)"));
    let bars = [
        (bulletin.pause(), theme::BANNER),
        (announcement, theme::TURN),
        (tournament(model, ui), if model.is_called() { theme::TURN } else { theme::TOURNAMENT }),
    ];
    let rows = |(words, style): (Option<String>, Style)| {
        let rows = words.into_iter().flat_map(|it| wrap(&it, ui.size.width.saturating_sub(2)));
        rows.map(move |row| (row, style))
    };
    bars.into_iter().flat_map(rows).collect()
}

fn tournament(model: &Model, ui: &Ui) -> Option<String> {
    let sentence = model.tournament_sentence()?;
    let call = model.tournament_in_brief().and_then(|view| view.call);
    let key = call.map(|call| format!(" Press {}.", call.button.keys)).unwrap_or_default();
    Some(format!("Tournament: {}{key}", sentence.on_screen(ui.since_reported)))
}

pub(super) fn draw(canvas: &mut Canvas, area: Rect, rows: Vec<(String, Style)>) {
    for (bar, (words, style)) in area.rows().zip(rows) {
        canvas.fill(bar, style);
        canvas.line(inset(bar, 1, 0), 0, words);
    }
}
