//! Greedy Pig: the die and the pot, or else the leaders.

use parlor_protocol::games::pig::PIG_OUT;
use parlor_protocol::{Avatars, GreedyPhase};
use parlor_view::{GREEDY_RULES, GreedyView, LeaderView};
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::avatar::avatar;
use super::canvas::{Canvas, inset, middle, rows};
use super::moment;
use super::pieces::{DIE, die};
use crate::tui::theme;

const HEIGHT: u16 = 14;

pub(super) fn draw(canvas: &mut Canvas, stage: Rect, view: &GreedyView, avatars: &Avatars) {
    canvas.fill(
        stage,
        moment::own_felt(view.moment.as_ref().map(|it| it.kind)).unwrap_or(theme::FELT),
    );
    let area = middle(inset(stage, 1, 0), stage.width, HEIGHT);
    let rehearsal = if view.rehearsal { " · Rehearsal" } else { "" };
    canvas.line(area, 0, Span::styled(format!("{}{rehearsal}", view.progress), theme::FELT_FAINT));
    if view.is_in || view.has_left {
        let place = view.place.iter().map(|place| format!(" · {place}"));
        let own =
            String::from_iter([format!("Your score: {}", view.score)].into_iter().chain(place));
        canvas.line(area, 0, Line::from(Span::styled(own, theme::FELT_GOLD)).right_aligned());
    }
    canvas.centred(area, 2, Span::styled(&view.caption, theme::STRONG));
    let body = rows(area, 4, HEIGHT - 5);
    match view.phase {
        GreedyPhase::Gathering => rules(canvas, body),
        GreedyPhase::Leaders | GreedyPhase::Finished => leaders(canvas, body, view, avatars),
        _ => pot(canvas, body, view),
    }
    if let Some(it) = &view.moment {
        moment::bar_of(canvas, rows(area, HEIGHT - 1, 1), it.kind, &it.title, true);
    }
}

pub(super) fn waiting(canvas: &mut Canvas, stage: Rect) {
    canvas.fill(stage, theme::FELT);
    let area = middle(stage, stage.width, HEIGHT);
    canvas.centred(
        area,
        2,
        Span::styled("Waiting for the host to start Greedy Pig", theme::STRONG),
    );
    rules(canvas, rows(area, 4, HEIGHT));
}

fn rules(canvas: &mut Canvas, area: Rect) {
    (1..).zip(GREEDY_RULES).for_each(|(row, &rule)| canvas.centred(area, row, rule));
}

fn pot(canvas: &mut Canvas, area: Rect, view: &GreedyView) {
    if let Some(&last) = view.dice.last() {
        let style = if last == PIG_OUT { theme::FACE_RED } else { theme::FACE };
        die(canvas, middle(rows(area, 0, DIE.height), DIE.width, DIE.height), last.get(), style);
    }
    canvas.centred(area, 6, Span::styled(format!("  Pot: {}  ", view.pot), theme::TURN));
    let dice = Vec::from_iter(view.dice.iter().map(ToString::to_string));
    canvas.centred(area, 7, Span::styled(dice.join(" "), theme::FELT_FAINT));
}

fn leaders(canvas: &mut Canvas, area: Rect, view: &GreedyView, avatars: &Avatars) {
    let shown = usize::from(area.height).saturating_sub(view.verdict.len() + 1);
    let list = middle(area, 44, area.height);
    for (row, LeaderView { line, climbed }) in (0..).zip(view.leaders.iter().take(shown)) {
        let style = if line.is_own { theme::FELT_GOLD } else { theme::STRONG };
        let place = line.place.map(|place| format!("{place:>5} ")).unwrap_or_default();
        let name = Span::styled(format!(" {}", line.name), style);
        canvas.line(list, row, vec![place.into(), avatar(avatars, Some(line.id)), name]);
        let climb = if *climbed > 0 { format!("↑{climbed}") } else { String::new() };
        canvas.line(list, row, Line::from(format!("{climb} {:>4}", line.result)).right_aligned());
    }
    for (row, line) in (shown as u16 + 1..).zip(&view.verdict) {
        canvas.centred(area, row, line.as_str());
    }
}
