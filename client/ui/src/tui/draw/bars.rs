//! The three single rows: where one is, what is asked, and which keys work.

use crossterm::event::KeyCode;
use parlor_core::{Dialog, Model};
use parlor_view::{Emphasis, Phrase, Status, TOGETHER};
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::avatar::avatar;
use super::canvas::{Canvas, inset};
use super::clock::Clock;
use crate::tui::keys::{Binding, bindings};
use crate::tui::pacer::Reason;
use crate::tui::state::Ui;
use crate::tui::theme;

pub(super) fn header(canvas: &mut Canvas, area: Rect, model: &Model, ui: &Ui) {
    let is_covered = ui.overlay.is_some() || ui.command.is_some() || model.dialog().is_some();
    if let Some(turn) = your_turn(model, ui).filter(|_| is_covered) {
        canvas.fill(area, theme::TURN);
        return canvas.line(inset(area, 1, 0), 0, format!("◆ Parlor  {turn}"));
    }
    canvas.fill(area, theme::BAR);
    let area = inset(area, 1, 0);
    let party = model.party();
    let place = match (model.table_view(), party.room()) {
        (Some(view), _) => view.heading(),
        _ if model.is_at_greedy() => "Greedy Pig".to_owned(),
        (_, Some(_)) if party.keyboard().solo => "On this computer".to_owned(),
        (_, Some(room)) => room.name.to_string(),
        (None, None) => String::new(),
    };
    let names: Vec<_> = party.players().map(|player| player.name.as_str()).collect();
    let role = match model.table_view() {
        Some(view) if view.watching.is_some() => " (watching)",
        Some(view) if view.own.is_empty() => " (in the queue)",
        _ if party.is_host() => " (host)",
        _ => "",
    };
    let brand = Span::styled("◆ Parlor  ", theme::FELT_GOLD);
    let left = Line::from(vec![brand, Span::styled(place, theme::STRONG)]);
    let face = party.players().next().map(|it| avatar(party.avatars(), Some(it.id)));
    let right =
        Line::from_iter(face.into_iter().chain([format!(" {}{role}", names.join(", ")).into()]));
    if left.width() + 2 + right.width() <= area.width.into() {
        canvas.line(area, 0, right.right_aligned());
    }
    canvas.line(area, 0, left);
}

/// The table's question and its clock, for when something else is in their place. It names no
/// keys, since they are taken.
fn your_turn(model: &Model, ui: &Ui) -> Option<String> {
    let view = model.table_view()?;
    let turn = view.turn()?;
    let clock =
        Clock::of(turn.seconds_left, ui.since_asked).map(|clock| format!(" ({clock} left)"));
    Some(format!("Your turn{}: {}", clock.unwrap_or_default(), turn.in_full))
}

pub(super) fn prompt(canvas: &mut Canvas, area: Rect, model: &Model, ui: &Ui) {
    let area = inset(area, 1, 0);
    let marker = Span::styled("▶ ", theme::ACCENT);
    if let Some(command) = &ui.command {
        return canvas.field(area, marker.into(), command, false);
    }
    if model.party().bulletin().is_paused() {
        return canvas.line(
            area,
            0,
            Span::styled("Paused. No clock is running, and you keep your place.", theme::FAINT),
        );
    }
    if let Some(view) = model.greedy_view() {
        let clock = Clock::of(view.seconds_left, ui.since_asked).map(|clock| format!("  {clock}"));
        let words = match model.question() {
            Some(question) => vec![
                marker,
                Span::styled(question, theme::STRONG),
                clock.unwrap_or_default().into(),
            ],
            // The story has just said it.
            None if view.is_over() => Vec::new(),
            None => vec![Span::styled(&view.status, theme::STRONG)],
        };
        return canvas.line(area, 0, words);
    }
    let Some(view) = model.table_view() else {
        let summary = model.room().ending().map(|ending| result(&ending.summary));
        return canvas.line(area, 0, summary.unwrap_or_default());
    };
    let outcome = view.eager.as_ref().or(view.outcome.as_ref()).map(result).unwrap_or_default();
    let Some(prompt) = model.prompt() else {
        // While seats are being filled, the felt says so. A question that is covered is in the header.
        let is_for_others = view.turn().is_none();
        let status =
            view.status.filter(|it| is_for_others && !matches!(it, Status::Seating { .. }));
        let words = status.map(|status| status.to_string()).unwrap_or_default();
        return canvas.line(area, 0, vec![outcome, Span::styled(words, theme::FAINT)]);
    };
    let label = |text: String| Line::from(vec![marker, outcome, Span::styled(text, theme::STRONG)]);
    let Some(amount) = prompt.amount else { return canvas.line(area, 0, label(prompt.text)) };
    canvas.field(area, label(format!("{}: ", prompt.text)), &ui.answer, false);
    if let Some(cursor) = canvas.cursor.filter(|_| ui.answer.value().is_empty()) {
        let rest = Rect { x: cursor.x, width: area.right().saturating_sub(cursor.x), ..area };
        canvas.line(rest, 0, Span::styled(amount.suggested.to_string(), theme::FAINT));
    }
}

fn result(Phrase { text, emphasis }: &Phrase) -> Span<'static> {
    let style = match emphasis {
        Emphasis::Good | Emphasis::Triumph => theme::GOOD,
        Emphasis::Bad => theme::BAD,
        Emphasis::Quiet | Emphasis::Strong => theme::STRONG,
    };
    Span::styled(format!("{text} "), style)
}

/// What the people of a table that has ended can go on to, if there is anything.
pub(super) fn together(model: &Model) -> Option<Line<'static>> {
    let offers = match model.table_view() {
        Some(view) => view.together,
        None => model
            .room()
            .ending()
            .filter(|_| !model.has_exited() && !model.is_at_greedy())?
            .together
            .clone(),
    };
    let heading = Span::styled(format!(" {TOGETHER}: "), theme::FAINT);
    let keys = offers.iter().flat_map(|it| entry(it.button.keys, &it.button.label, theme::ACCENT));
    (!offers.is_empty()).then(|| [heading].into_iter().chain(keys).collect())
}

pub(super) fn footer(canvas: &mut Canvas, area: Rect, model: &Model, ui: &Ui) {
    canvas.fill(area, theme::BAR);
    let mut keys = match ui.pause.filter(|_| ui.is_skipping()) {
        Some(Reason::Suspense) => vec![entry("any key", "skip ahead", theme::FELT_GOLD)],
        Some(Reason::Ending) => vec![entry("any key", "go on", theme::FELT_GOLD)],
        None => entries(bindings(model, ui), theme::FELT_GOLD),
    };
    if keys.is_empty() || model.dialog() == Some(Dialog::StopRoom) {
        keys.push(entry("Ctrl-C", "quit", theme::FELT_GOLD));
    }
    // The least useful make way first. The way out never does, nor the help, which lists them all.
    let may_go = |key: &Line| !["q", "?"].contains(&key.spans[0].content.trim());
    while keys.iter().map(Line::width).sum::<usize>() > area.width.into()
        && let Some(last) = keys.iter().rposition(may_go)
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
