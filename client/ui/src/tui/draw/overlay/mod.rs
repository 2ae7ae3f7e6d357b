//! What the person has opened on top of a screen.

pub(super) mod help;

use help::{WIDTH, command_line, hidden_help};
use parlor_core::Model;
use parlor_view::{HOST_COMMANDS, HostCommand};
use ratatui::layout::{Rect, Size};
use ratatui::text::{Line, Span};

use super::canvas::{Canvas, wrap};
use crate::tui::form::FormEditor;
use crate::tui::state::{Overlay, Ui};
use crate::tui::theme;

pub(super) fn draw(canvas: &mut Canvas, over: Rect, overlay: &Overlay, model: &Model, ui: &Ui) {
    let (title, width, lines) = match overlay {
        Overlay::Form(form) => ("New table", 54, form_lines(form)),
        Overlay::Admin { choice } => {
            ("The host's controls", WIDTH, order_lines(*choice, over.height))
        }
        Overlay::HintFigures => {
            let rows = ui.hint.iter().flat_map(|line| wrap(line, WIDTH));
            ("Hint", WIDTH, padded(rows.map(Line::from)))
        }
        Overlay::Review(reviewed) => return super::review::popup(canvas, over, reviewed),
        Overlay::ReviewFigures(reviewed) => return super::review::figures(canvas, over, reviewed),
        Overlay::Sheet { lines, scrolled, .. } => {
            let widest = lines.iter().map(|line| Line::from(line.as_str()).width()).max();
            let width = u16::try_from(widest.unwrap_or(0)).unwrap_or(u16::MAX);
            let width = width.clamp(1, over.width.saturating_sub(4).max(1));
            let shown = lines.iter().skip(*scrolled).flat_map(|line| wrap(line, width));
            ("Parlor", width, shown.take(over.height.into()).map(Line::from).collect())
        }
        Overlay::Help { scrolled } => {
            let title = model.table_view().map_or("Help", |view| view.game.name());
            (title, WIDTH, help::lines(model, ui).split_off(hidden_help(model, ui).min(*scrolled)))
        }
    };
    let inside = canvas.popup(over, title, Size::new(width, lines.len() as u16));
    if lines.len() > inside.height.into() {
        let edge = Rect { y: inside.bottom(), ..inside };
        canvas.line(edge, 0, Line::styled(" more ↓ ", theme::ACCENT).right_aligned());
    }
    for (row, line) in (0..).zip(lines) {
        canvas.line(inside, row, line);
    }
}

fn form_lines(form: &FormEditor) -> Vec<Line<'static>> {
    let row = |(index, (label, value)): (usize, (&str, String))| match index == form.row {
        true => Line::from(vec![
            Span::styled(format!("▶ {label:<18}"), theme::ACCENT),
            Span::styled(format!("‹ {value} ›"), theme::CHOSEN),
        ]),
        false => Line::from(format!("  {label:<18}  {value}")),
    };
    let note = form.note().map(|note| Line::styled(format!("  {note}"), theme::FAINT));
    padded(form.lines().into_iter().enumerate().map(row).chain(note))
}

/// In a short window the list scrolls, to keep the choice in sight.
fn order_lines(choice: usize, height: u16) -> Vec<Line<'static>> {
    let row = |(index, command): (usize, &HostCommand)| {
        let line = command_line(command.word, &command.usage(), command.does);
        if index == choice { line.style(theme::CHOSEN) } else { line }
    };
    let hidden = (choice + 1).saturating_sub(height.saturating_sub(2).into());
    HOST_COMMANDS.iter().enumerate().skip(hidden).map(row).collect()
}

fn padded(lines: impl Iterator<Item = Line<'static>>) -> Vec<Line<'static>> {
    [Line::default()].into_iter().chain(lines).chain([Line::default()]).collect()
}
