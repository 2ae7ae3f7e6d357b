//! All that comes before being in a room.

use parlor_core::{Dialog, Model, Tone};
use ratatui::layout::Rect;
use ratatui::text::Span;

use super::canvas::{Canvas, middle, rows};
use super::{dialog, logs, pieces};
use crate::tui::state::Ui;
use crate::tui::theme;

const WORDMARK: [&str; 3] = [
    "█▀▀█ █▀▀█ █▀▀█ █    █▀▀█ █▀▀█",
    "█▀▀▀ █▀▀█ █▀█▀ █    █  █ █▀█▀",
    "▀    ▀  ▀ ▀  ▀ ▀▀▀▀ ▀▀▀▀ ▀  ▀",
];

pub(super) fn draw(canvas: &mut Canvas, body: Rect, model: &Model, ui: &Ui) {
    let felt = rows(body, 0, (body.height / 3).clamp(7, 13));
    canvas.fill(felt, theme::FELT);
    let emblem = middle(felt, 72, 5);
    for (row, line) in
        (0..).zip(if ui.look.ascii { ["", "P  A  R  L  O  R", ""] } else { WORDMARK })
    {
        canvas.centred(emblem, row, Span::styled(line, theme::FELT_GOLD));
    }
    canvas.centred(emblem, 4, "TwentyOne · Pig · Craps");
    pieces::hand(canvas, Rect { width: 17, ..emblem }, &[10, 11]);
    pieces::die(canvas, Rect { x: emblem.right() - 19, ..emblem }, 5, theme::FACE);
    pieces::die(canvas, Rect { x: emblem.right() - 9, width: 9, ..emblem }, 2, theme::FACE_RED);

    let below = rows(middle(body, 74, body.height), felt.height + 1, 20);
    let used = model.dialog().map_or(0, |asked| dialog::draw(canvas, below, &asked, ui) + 1);
    // The greeting is for plain mode, and that a search has begun is no news once it has ended.
    let found = matches!(model.dialog(), Some(Dialog::Rooms(_)));
    let matters = |tone| tone == Tone::Alert || (tone != Tone::Aside && !found);
    logs::latest(
        canvas,
        rows(below, used, below.height),
        ui.fresh_lines().filter(|line| matters(line.tone)),
    );
}
