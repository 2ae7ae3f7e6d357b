//! The felt, and what is on it whatever the game.

use parlor_protocol::games::Game;
use parlor_protocol::{Stage, Table};
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::canvas::{inset, middle, rows};
use super::seats::Scene;
use super::{Canvas, craps, pig, twentyone};
use crate::audit::Check;
use crate::model::{Model, TableView};
use crate::tui::theme;
use crate::tui::ui::Ui;

pub(super) fn draw(canvas: &mut Canvas, felt: Rect, view: &TableView, model: &Model, ui: &Ui) {
    canvas.fill(felt, theme::FELT);
    let scene = Scene {
        view,
        own: model.own_seats().map(|(_, seat)| seat).collect(),
        since_asked: ui.since_asked,
    };
    let area = middle(felt, 132, 24);
    match &view.table.game {
        _ if view.table.stage == Stage::Waiting => waiting(canvas, area, &scene),
        Game::TwentyOne(game) => twentyone::draw(canvas, area, game, &scene),
        Game::Pig(game) => pig::draw(canvas, area, game, &scene, ui.review.as_ref()),
        Game::Craps(game) => craps::draw(canvas, area, game, &scene),
        _ => {}
    }
    corners(canvas, inset(felt, 1, 0), view);
}

fn corners(canvas: &mut Canvas, area: Rect, view: &TableView) {
    let Table { round, game, terms, .. } = &view.table;
    if let Some(round) = round {
        canvas.line(
            area,
            0,
            Span::styled(format!("{} {}", game.round_word(), round.number), theme::FELT_FAINT),
        );
    }
    let has_failed = view.checks.iter().any(|check| matches!(check, Check::Failed(_)));
    let mark = match view.checks.last() {
        _ if has_failed => Span::styled(" THE DRAWS FAILED THE CHECK ", theme::BANNER),
        _ if terms.rehearsal => Span::styled("Rehearsal", theme::FELT_GOLD),
        Some(Check::Checked) => Span::styled("draws checked", theme::FELT_FAINT),
        Some(_) => Span::styled("draws unchecked", theme::FELT_FAINT),
        None => return,
    };
    canvas.line(area, 0, Line::from(mark).right_aligned());
}

fn waiting(canvas: &mut Canvas, area: Rect, scene: &Scene) {
    let (table, area) = (&scene.view.table, middle(area, area.width, 13));
    let (seated, seats) = (table.seated().len(), table.settings.game.seats());
    let spelled: Vec<String> = table.code.as_str().chars().map(String::from).collect();
    canvas.centred(area, 0, format!("Waiting for players: {seated} of {seats} seated"));
    canvas.centred(area, 2, Span::styled(format!("  {}  ", spelled.join(" ")), theme::FACE));
    canvas.centred(
        area,
        4,
        Span::styled(
            format!("Others choose this table in the lobby, or type: parlor join {}", table.code),
            theme::FELT_FAINT,
        ),
    );
    canvas.centred(area, 5, Span::styled(scene.view.how_it_starts(), theme::FELT_FAINT));
    for (seat, place) in scene.places(rows(area, 8, 5)) {
        if let Some(inside) = scene.panel(canvas, place, seat) {
            canvas.centred(
                inside,
                1,
                if seat == table.opener { "opened the table" } else { "ready" },
            );
        }
    }
}
