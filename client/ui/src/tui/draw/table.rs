//! The felt, and what is on it whatever the game.

use parlor_core::Check;
use parlor_view::{Narrate, Status};
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::canvas::{Canvas, inset, middle, rows};
use super::games::picture;
use super::podium;
use super::seats::{Scene, quiet};
use crate::tui::theme;

pub(super) fn draw(canvas: &mut Canvas, felt: Rect, scene: &Scene) {
    let area = middle(felt, 132, 24);
    match &scene.view.status {
        Some(status @ Status::Seating { .. }) => seating(canvas, area, status, scene),
        _ if !scene.view.podium.is_empty() => podium::draw(canvas, area, scene),
        _ => (picture(scene.view.game.kind()).table)(canvas, area, scene),
    }
    corners(canvas, inset(felt, 1, 0), scene);
}

fn corners(canvas: &mut Canvas, area: Rect, scene: &Scene) {
    let progress = scene.view.centre.progress.as_ref().map(|it| Span::styled(it, theme::STRONG));
    let table = scene.copy.table();
    let round = match table.round.map(|round| table.round_title(round.number)) {
        _ if scene.view.is_in_a_tournament => Span::styled("Tournament game", theme::FELT_GOLD),
        round => quiet(round.unwrap_or_default()),
    };
    canvas.line(area, 0, progress.unwrap_or(round));
    let mark = match scene.copy.check() {
        Some(Check::Failed(_)) => Span::styled(" THE DRAWS FAILED THE CHECK ", theme::BANNER),
        _ if scene.view.rehearsal => Span::styled("Rehearsal", theme::FELT_GOLD),
        Some(Check::Checked) => quiet("draws checked"),
        Some(Check::Unchecked(_)) => quiet("draws unchecked"),
        None => return,
    };
    canvas.line(area, 0, Line::from(mark).right_aligned());
}

fn seating(canvas: &mut Canvas, area: Rect, status: &Status, scene: &Scene) {
    let (code, area) = (scene.view.code, middle(area, area.width, 13));
    let spelled: Vec<String> = code.as_str().chars().map(String::from).collect();
    canvas.centred(area, 0, status.to_string());
    canvas.centred(area, 2, Span::styled(format!("  {}  ", spelled.join(" ")), theme::FACE));
    canvas.centred(
        area,
        4,
        quiet(format!("Others choose this table in the lobby, or type: {}", scene.join_command)),
    );
    canvas.centred(area, 5, quiet(scene.view.how_it_starts.clone().unwrap_or_default()));
    for (seat, inside) in scene.panels(canvas, rows(area, 8, 5)) {
        canvas.centred(inside, 1, if seat.opener { "opened the table" } else { "ready" });
    }
}
