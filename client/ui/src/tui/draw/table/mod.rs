//! The felt, and what is on it whatever the game.

pub(super) mod games;
mod podium;
mod seats;

use games::picture;
use parlor_core::{Check, Dialog, Model, TableCopy};
use parlor_view::{Narrate, Status};
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use seats::{Scene, quiet};

use super::canvas::{Canvas, inset, middle, rows};
use super::moment;
use crate::tui::state::Ui;
use crate::tui::theme;

pub(super) fn draw(
    canvas: &mut Canvas,
    stage: Rect,
    wide: bool,
    copy: &TableCopy,
    model: &Model,
    ui: &Ui,
) {
    // A replay is of the past, so no seat in it is anyone's now.
    let is_replay = model.dialog() == Some(Dialog::Replay);
    let viewer = if is_replay { Vec::new() } else { model.party().viewer() };
    let view = copy.follower().view(&viewer);
    let (since_asked, review) = (ui.since_asked, ui.review.as_ref());
    let (join_command, avatars) = (model.party().join_command(view.code), model.party().avatars());
    let scene = &Scene { view, copy, avatars, join_command, since_asked, review };

    canvas.fill(stage, moment::felt(&scene.view));
    // A narrow window has no row to spare, so there the moment's bar covers the titles of the logs.
    let felt = Rect { height: stage.height - u16::from(wide), ..stage };
    let area = middle(felt, 132, 24);
    match &scene.view.status {
        Some(status @ Status::Seating { .. }) => seating(canvas, area, status, scene),
        _ if !scene.view.podium.is_empty() => podium::draw(canvas, area, scene),
        _ => (picture(scene.view.game.kind()).table)(canvas, area, scene),
    }
    corners(canvas, inset(felt, 1, 0), scene);
    if let Some(moment) = &scene.view.moment {
        moment::bar(canvas, Rect { y: felt.bottom(), height: 1, ..felt }, moment);
    }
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
