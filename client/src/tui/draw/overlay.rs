//! What the person has opened on top of a screen.

use ratatui::layout::{Rect, Size};
use ratatui::text::{Line, Span};

use super::canvas::wrap;
use super::{Canvas, help, hidden_help};
use crate::model::{CONTROLS, Model};
use crate::tui::form::Form;
use crate::tui::theme;
use crate::tui::ui::{Overlay, Ui};

pub(super) const WIDTH: u16 = 74;

pub(super) fn draw(canvas: &mut Canvas, over: Rect, overlay: &Overlay, model: &Model, ui: &Ui) {
    let (title, width, lines) = match overlay {
        Overlay::Form(form) => ("New table", 50, form_lines(form)),
        Overlay::Controls { choice } => ("The host's controls", WIDTH, control_lines(*choice)),
        Overlay::Review(reviewed) => return super::review::popup(canvas, over, reviewed),
        Overlay::ConfirmLeave => ("Leave the table?", 50, leaving_lines(model)),
        Overlay::Sheet { lines, scrolled } => {
            let widest = lines.iter().map(|line| Line::from(line.as_str()).width()).max();
            let width = u16::try_from(widest.unwrap_or(0)).unwrap_or(u16::MAX);
            let width = width.clamp(1, over.width.saturating_sub(4).max(1));
            let shown = lines.iter().skip(*scrolled).flat_map(|line| wrap(line, width));
            ("Parlor", width, shown.take(over.height.into()).map(Line::from).collect())
        }
        Overlay::Help { scrolled } => {
            let title = model.table.as_ref().map_or("Help", |view| view.table.settings.game.name());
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

fn form_lines(form: &Form) -> Vec<Line<'static>> {
    let row = |(index, (label, value)): (usize, (&str, String))| match index == form.row {
        true => Line::from(vec![
            Span::styled(format!("▶ {label:<18}"), theme::ACCENT),
            Span::styled(format!("‹ {value} ›"), theme::CHOSEN),
        ]),
        false => Line::from(format!("  {label:<18}  {value}")),
    };
    padded(form.lines().into_iter().enumerate().map(row))
}

fn control_lines(choice: usize) -> Vec<Line<'static>> {
    let row = |(index, control): (usize, &crate::model::Control)| {
        let line = command_line(control.word, control.takes, control.does);
        if index == choice { line.style(theme::CHOSEN) } else { line }
    };
    padded(CONTROLS.iter().enumerate().map(row))
}

fn leaving_lines(model: &Model) -> Vec<Line<'static>> {
    let cost = model.cost_of_leaving().unwrap_or_else(|| "Nothing of yours is in play.".to_owned());
    padded(wrap(&format!("{cost}\n\nLeave? (y/n)"), 50).into_iter().map(Line::from))
}

pub(super) fn command_line(word: &str, takes: &str, does: &'static str) -> Line<'static> {
    Line::from(vec![
        Span::styled(format!("{:<25} ", format!("/{word} {takes}")), theme::ACCENT),
        Span::raw(does),
    ])
}

fn padded(lines: impl Iterator<Item = Line<'static>>) -> Vec<Line<'static>> {
    [Line::default()].into_iter().chain(lines).chain([Line::default()]).collect()
}
