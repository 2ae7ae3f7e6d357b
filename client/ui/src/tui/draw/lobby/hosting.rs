//! What the host shows to the others, so that they can come in.

use parlor_core::{Hosting, Model};
use parlor_view::Qr;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::{Line, Span};

use crate::tui::draw::canvas::{Canvas, inset};
use crate::tui::state::Ui;
use crate::tui::theme;

const TOURNAMENT_HEIGHT: usize = 8;

/// The addresses go along the bottom of `area`. Gives the area that is left.
pub(super) fn draw_ways_in(canvas: &mut Canvas, area: Rect, model: &Model) -> Rect {
    let Some(hosting) = hosted(model) else { return area };
    let link = hosting.link.iter().map(|link| format!("{link}  in a browser"));
    let commands = hosting.ssh_command.iter().chain(&hosting.join_commands).take(2);
    let ways: Vec<String> = link.chain(commands.cloned()).collect();
    if ways.is_empty() {
        return area;
    }
    let [rest, ours] = area.layout(&Layout::vertical([Fill(1), Length(ways.len() as u16 + 2)]));
    let inside = canvas.frame(ours, "You are hosting. Others choose Join, or type", theme::ACCENT);
    for (row, way) in (0..).zip(ways) {
        canvas.line(inside, row, Span::styled(way, theme::STRONG));
    }
    // Classmates compare this with their list, to tell the real room from one of the same name.
    let label = Line::from(format!(" {} ", hosting.label)).right_aligned();
    canvas.line(inset(ours, 2, 0), ours.height.saturating_sub(1), label);
    rest
}

/// The rows of the link's QR code, if all of it can be shown beside the tables in `area`.
pub(super) fn qr_for(area: Rect, model: &Model, ui: &Ui) -> Option<Vec<String>> {
    let link = hosted(model)?.link.as_deref().filter(|_| !ui.look.ascii)?;
    let rows = Qr::of(link)?.rows();
    // In a small window, a tournament's standings need the place more.
    let needed = rows.len() + model.room().tournament().map_or(0, |_| TOURNAMENT_HEIGHT);
    (needed <= area.height.into() && width(&rows) <= area.width / 2).then_some(rows)
}

/// The code goes at the top of `area`. Gives the area that is left.
pub(super) fn draw_qr(canvas: &mut Canvas, area: Rect, rows: &[String]) -> Rect {
    let [ours, rest] = area.layout(&Layout::vertical([Length(rows.len() as u16), Fill(1)]));
    for (row, blocks) in (0..).zip(rows) {
        canvas.line(ours, row, Span::styled(blocks, theme::QR));
    }
    rest
}

pub(super) fn width(qr: &[String]) -> u16 {
    qr.first().map_or(0, |row| row.chars().count() as u16)
}

fn hosted(model: &Model) -> Option<&Hosting> {
    model.server()?.hosting.as_ref()
}
