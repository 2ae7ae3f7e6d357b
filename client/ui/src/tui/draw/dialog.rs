//! The client's own questions: a list to choose from, a field to type in, or a yes or no.

use parlor_core::{Choice, Dialog, Tone};
use parlor_protocol::Refusal;
use parlor_view::Warning;
use ratatui::layout::{Rect, Size};
use ratatui::text::{Line, Span};

use super::canvas::{Canvas, rows, wrap};
use super::logs;
use crate::tui::state::Ui;
use crate::tui::theme;

const POPUP_WIDTH: u16 = 62;

/// Asks over whatever else is on the screen, under the last thing that was said.
pub(super) fn popup(canvas: &mut Canvas, over: Rect, dialog: &Dialog, ui: &Ui) {
    if let Dialog::Warning(it) = dialog {
        return warning(canvas, over, it);
    }
    let preamble = match dialog {
        // Something else may have been said since, even another invitation.
        Dialog::Invitation(invitation) => Some(invitation.words.clone()),
        _ => dialog.preamble(),
    };
    let preamble = preamble.map(|words| parlor_core::Line::new(Tone::Alert, words));
    let reason = preamble.as_ref().or(ui.fresh_lines().next_back());
    let told = reason.map_or(0, |line| wrap(&line.text, POPUP_WIDTH).len() as u16 + 1);
    let field = if matches!(dialog, Dialog::Taken { .. }) { 3 } else { 0 };
    let asked = dialog.choices().len().max(1) as u16 + field;
    let inside = canvas.popup(over, "Parlor", Size::new(POPUP_WIDTH, told + asked + 2));
    logs::latest(canvas, rows(inside, 1, told), reason.into_iter());
    draw(canvas, rows(inside, told + 1, asked), dialog, ui);
}

fn warning(canvas: &mut Canvas, over: Rect, Warning { question, cost }: &Warning) {
    let cost = wrap(cost, POPUP_WIDTH);
    let below = cost.len() as u16 + 2;
    let inside = canvas.popup(over, "Are you sure?", Size::new(POPUP_WIDTH, below + 2));
    (1..).zip(cost).for_each(|(row, line)| canvas.line(inside, row, line));
    canvas.line(inside, below, Span::styled(format!("{question} (y/n)"), theme::STRONG));
}

/// Draws a question from the top of `area`, and gives the number of rows that it took.
pub(super) fn draw(canvas: &mut Canvas, area: Rect, dialog: &Dialog, ui: &Ui) -> u16 {
    let (choices, question) = match dialog {
        Dialog::Rooms(rooms) if rooms.is_empty() => (Vec::new(), dialog.question()),
        Dialog::Rooms(_) => (dialog.choices(), "Or type an address".to_owned()),
        &Dialog::AwaitingHost(number) => (Vec::new(), Refusal::AwaitingHost { number }.to_string()),
        Dialog::Taken { .. } => (dialog.choices(), "Or type another name".to_owned()),
        _ => (dialog.choices(), dialog.question()),
    };
    // A list of rooms has a field under it, and often the reason why one could not be reached.
    let kept_free = if matches!(dialog, Dialog::Rooms(_)) { 5 } else { 1 };
    let room = usize::from(area.height.saturating_sub(kept_free).max(4));
    let listed = choices.iter().enumerate().skip((ui.choice + 1).saturating_sub(room)).take(room);
    let mut row = 0;
    for (index, Choice { key, words, .. }) in listed {
        let chosen = index == ui.choice && ui.answer.value().is_empty();
        let marker =
            Span::styled(format!("{} {key} ", if chosen { "▶" } else { " " }), theme::ACCENT);
        let words =
            Span::styled(format!(" {words} "), if chosen { theme::CHOSEN } else { theme::PLAIN });
        canvas.line(area, row, vec![marker, words]);
        row += 1;
    }
    if room.max(ui.choice + 1) < choices.len() {
        canvas.line(area, row, Span::styled("     more ↓", theme::ACCENT));
    }
    if dialog.takes_text() {
        row += u16::from(row > 0);
        let label = Line::styled(format!("{question}: "), theme::STRONG);
        canvas.field(rows(area, row, 1), label, &ui.answer, dialog.is_secret());
    } else if choices.is_empty() {
        canvas.line(area, row, Span::styled(question, theme::STRONG));
    } else {
        return row;
    }
    row + 1
}
