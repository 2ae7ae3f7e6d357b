//! The three single rows: where one is, what is asked, and which keys work.

use crossterm::event::KeyCode;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::Canvas;
use super::canvas::inset;
use crate::model::{Dialog, Model, TableView, Whereabouts};
use crate::tui::keys::{Binding, bindings, usual_amount};
use crate::tui::pacer::Pause;
use crate::tui::theme;
use crate::tui::ui::{Overlay, Ui, takes_text};

pub(super) fn header(canvas: &mut Canvas, area: Rect, model: &Model) {
    canvas.fill(area, theme::BAR);
    let area = inset(area, 1, 0);
    let place = match (&model.table, &model.whereabouts) {
        (Some(view), _) => view.table.heading(),
        (_, Whereabouts::At { room: Some(_), arrival }) if arrival.solo => {
            "On this computer".to_owned()
        }
        (_, Whereabouts::At { room: Some(room), .. }) => room.to_string(),
        _ => String::new(),
    };
    let names: Vec<_> =
        model.people.iter().filter(|it| it.id.is_some()).map(|it| it.name.as_str()).collect();
    let role = match &model.table {
        Some(_) if model.own_seats().next().is_none() => " (watching)",
        _ if model.is_host => " (host)",
        _ => "",
    };
    let left = Line::from(vec![
        Span::styled("◆ Parlor  ", theme::FELT_GOLD),
        Span::styled(place, theme::STRONG),
    ]);
    let right = Line::from(format!("{}{role}", names.join(", ")));
    if left.width() + right.width() < area.width.into() {
        canvas.line(area, 0, right.right_aligned());
    }
    canvas.line(area, 0, left);
}

pub(super) fn prompt(canvas: &mut Canvas, area: Rect, model: &Model, ui: &Ui) {
    let area = inset(area, 1, 0);
    let label = |text: String| {
        Line::from(vec![Span::styled("▶ ", theme::ACCENT), Span::styled(text, theme::STRONG)])
    };
    if let Some(command) = &ui.command {
        return canvas.field(area, label(String::new()), command, false);
    }
    // Two questions that both take a y must not be on the screen at once.
    let is_covered = ui.overlay == Some(Overlay::ConfirmLeave);
    let Some(view) = model.table.as_ref().filter(|_| !is_covered) else { return };
    let (Some(question), Some((_, ask)), None) = (model.prompt(), model.open_ask(), &model.dialog)
    else {
        return canvas.line(area, 0, Span::styled(idle_words(view, model), theme::FAINT));
    };
    if !takes_text(model) {
        return canvas.line(area, 0, label(question));
    }
    canvas.field(area, label(format!("{question}: ")), &ui.answer, false);
    if let Some(cursor) = canvas.cursor.filter(|_| ui.answer.value().is_empty()) {
        let usual =
            Span::styled(usual_amount(view, ask.seat, ask.question).to_string(), theme::FAINT);
        canvas.line(
            Rect { x: cursor.x, width: area.right().saturating_sub(cursor.x), ..area },
            0,
            usual,
        );
    }
}

fn idle_words(view: &TableView, model: &Model) -> String {
    let own: Vec<_> = model.own_seats().map(|(_, seat)| seat).collect();
    let others = view.asks.iter().filter(|ask| !own.contains(&ask.seat));
    let names: Vec<&str> = others.map(|ask| view.table.name(ask.seat)).collect();
    match names.as_slice() {
        _ if own.iter().any(|&seat| view.table.is_away(seat)) => {
            "You are away. Press any key to come back.".to_owned()
        }
        [] => String::new(),
        names => format!("Waiting for {}…", names.join(", ")),
    }
}

pub(super) fn footer(canvas: &mut Canvas, area: Rect, model: &Model, ui: &Ui) {
    canvas.fill(area, theme::BAR);
    let mut keys = match ui.pause.filter(|_| ui.is_skipping()) {
        Some(Pause::Suspense) => vec![entry("any key", "skip ahead", theme::FELT_GOLD)],
        Some(Pause::Ending) => vec![entry("any key", "go on", theme::FELT_GOLD)],
        None => entries(bindings(model, ui), theme::FELT_GOLD),
    };
    if keys.is_empty() || matches!(model.dialog, Some(Dialog::StopRoom)) {
        keys.push(entry("Ctrl-C", "quit", theme::FELT_GOLD));
    }
    // The least useful make way first. The help never does, since it lists them all.
    while keys.iter().map(Line::width).sum::<usize>() > area.width.into()
        && let Some(last) = keys.iter().rposition(|key| key.spans[0].content.trim() != "?")
    {
        keys.remove(last);
    }
    canvas.line(area, 0, Line::from_iter(keys.into_iter().flatten()));
}

/// The keys as the footer shows them, on as many rows as it takes.
pub(super) fn key_rows(bindings: Vec<Binding>, width: u16) -> Vec<Line<'static>> {
    let mut rows: Vec<Line> = Vec::new();
    for entry in entries(bindings, theme::ACCENT) {
        match rows.last_mut().filter(|row| row.width() + entry.width() <= width.into()) {
            Some(row) => row.extend(entry),
            None => rows.push(entry),
        }
    }
    rows
}

fn entries(bindings: Vec<Binding>, style: Style) -> Vec<Line<'static>> {
    let shown = bindings.into_iter().filter(|binding| !binding.label.is_empty());
    shown.map(|binding| entry(&key_name(binding.keys[0]), &binding.label, style)).collect()
}

fn entry(key: &str, label: &str, style: Style) -> Line<'static> {
    Line::from(vec![Span::styled(format!(" {key} "), style), Span::raw(format!("{label} "))])
}

fn key_name(key: KeyCode) -> String {
    match key {
        KeyCode::Up => "↑↓".to_owned(),
        KeyCode::Left => "←→".to_owned(),
        KeyCode::PageUp => "PgUp".to_owned(),
        KeyCode::Enter => "Enter".to_owned(),
        key => key.to_string(),
    }
}
