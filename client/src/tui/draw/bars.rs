//! The three single rows: where one is, what is asked, and which keys work.

use crossterm::event::KeyCode;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::Canvas;
use super::canvas::inset;
use crate::model::{Dialog, Model, TableView, Whereabouts};
use crate::tui::keys::{bindings, usual_amount};
use crate::tui::pacer::Pause;
use crate::tui::theme;
use crate::tui::ui::{Ui, takes_text};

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
    let Some(view) = &model.table else { return };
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
    let mut keys: Vec<(String, String)> = match ui.pause.filter(|_| ui.is_skipping()) {
        Some(Pause::Suspense) => vec![("any key".to_owned(), "skip ahead".to_owned())],
        Some(Pause::Ending) => vec![("any key".to_owned(), "go on".to_owned())],
        None => {
            let shown = bindings(model, ui).into_iter().filter(|binding| !binding.label.is_empty());
            shown.map(|binding| (key_name(binding.keys[0]), binding.label)).collect()
        }
    };
    if keys.is_empty() || matches!(model.dialog, Some(Dialog::StopRoom)) {
        keys.push(("Ctrl-C".to_owned(), "quit".to_owned()));
    }
    let mut line = Line::default();
    for (key, label) in keys {
        let entry =
            [Span::styled(format!(" {key} "), theme::FELT_GOLD), Span::raw(format!("{label} "))];
        if line.width() + entry[0].width() + entry[1].width() <= area.width.into() {
            line.extend(entry);
        }
    }
    canvas.line(area, 0, line);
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
