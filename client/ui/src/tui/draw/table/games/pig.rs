use parlor_protocol::Target;
use parlor_protocol::games::pig::PIG_OUT;
use parlor_view::{Centre, Holding, Queued, Risk, SeatView};
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::Picture;
use crate::tui::draw::avatar::avatar;
use crate::tui::draw::canvas::{Canvas, inset, middle, rows};
use crate::tui::draw::pieces::{DIE, die};
use crate::tui::draw::review;
use crate::tui::draw::table::seats::{Scene, phrase, quiet};
use crate::tui::theme;

pub(super) const PICTURE: Picture = Picture { table, emblem, emblem_width: DIE.width };

fn table(canvas: &mut Canvas, area: Rect, scene: &Scene) {
    let area = middle(inset(area, 4, 0), 100, if area.height >= 17 { 17 } else { 15 });
    let gap = u16::from(area.height >= 17);
    let standing = scene.view.centre.standing.clone().unwrap_or_default();
    canvas.centred(area, 3, Span::styled(standing, theme::FELT_GOLD));
    canvas.centred(area, area.height.saturating_sub(1), queue(&scene.view.queue));
    for (row, side) in [1, 4 + gap].into_iter().zip(&scene.view.seats) {
        side.as_ref().inspect(|side| lane(canvas, rows(area, row, 2), side, scene));
    }
    match scene.review.filter(|_| !scene.view.own.is_empty()) {
        Some(reviewed) => review::on_the_felt(canvas, rows(area, 6 + 2 * gap, 9), reviewed),
        None => dice(canvas, rows(area, 7 + 2 * gap, DIE.height), &scene.view.centre),
    }
    canvas.centred(
        area,
        13 + 2 * gap,
        scene.view.centre.caption.as_ref().map(phrase).unwrap_or_default(),
    );
}

/// The viewer's own place is also in the status line, so a long queue may be cut off.
fn queue(queue: &[Queued]) -> Line<'_> {
    let place = |(number, it): (u32, &Queued)| {
        let style = if it.is_own { theme::FELT_GOLD } else { theme::FELT };
        let absence = it.absence.map(|why| format!(" ({why})")).unwrap_or_default();
        Span::styled(format!("  {number} {}{absence}", it.name), style)
    };
    let heading = (!queue.is_empty()).then(|| quiet("Queue:"));
    heading.into_iter().chain((1..).zip(queue).map(place)).collect()
}

fn emblem(canvas: &mut Canvas, area: Rect) {
    die(canvas, middle(area, DIE.width, DIE.height), 6, theme::FACE);
}

/// One side's race: the score is solid, and what this turn could add is shaded.
fn lane(canvas: &mut Canvas, area: Rect, side: &SeatView, scene: &Scene) {
    let Holding { active, score, turn_total, .. } = side.holding;
    let (score, turn) = (score.unwrap_or_default(), turn_total.unwrap_or_default());
    let target = scene.view.game.target().unwrap_or(Target::MAX).get();
    let marker = Span::styled(if active { "▶ " } else { "  " }, theme::FELT_GOLD);
    let (state, face) = (scene.state(side).unwrap_or_default(), avatar(scene.avatars, side.id));
    let (alarm, at_risk) = match scene.view.centre.risk {
        Some(Risk::Extreme) => ("!!!", theme::FELT_BAD),
        Some(Risk::High) => ("!!", theme::FELT_BAD),
        Some(Risk::Rising) => ("!", theme::FELT_GOLD),
        Some(Risk::Low) | None => ("", theme::FELT_GOLD),
    };
    canvas.line(
        area,
        0,
        vec![marker, face, Span::raw(" "), scene.name(side), Span::raw("  "), state],
    );
    let points = vec![
        Span::styled(score.to_string(), theme::STRONG),
        Span::styled(if turn > 0 { format!(" +{turn}{alarm}") } else { String::new() }, at_risk),
        Span::styled(format!(" of {target}"), theme::FELT_FAINT),
    ];
    canvas.line(area, 0, Line::from(points).right_aligned());
    let width = usize::from(area.width);
    let cells = |points: u16| usize::from(points.min(target)) * width / usize::from(target);
    let (held, reached) = (cells(score), cells(score.saturating_add(turn)));
    let track = vec![
        Span::styled("█".repeat(held), theme::FELT_GOOD),
        Span::styled("▒".repeat(reached - held), at_risk),
        Span::styled("·".repeat(width - reached), theme::FELT_FAINT),
    ];
    canvas.line(area, 1, track);
}

/// The turn's rolls in a row, with the latest the brightest.
fn dice(canvas: &mut Canvas, area: Rect, centre: &Centre) {
    let (rolls, step) = ([&centre.earlier_dice[..], &centre.dice].concat(), DIE.width + 1);
    let rolls = &rolls[rolls.len().saturating_sub(((area.width + 1) / step).into())..];
    let row = middle(area, (step * rolls.len() as u16).saturating_sub(1), DIE.height);
    for (index, &roll) in (0..).zip(rolls) {
        let style = match roll {
            PIG_OUT => theme::FACE_RED,
            _ if usize::from(index) + 1 == rolls.len() => theme::FACE,
            _ => theme::FACE_OLD,
        };
        die(canvas, Rect { x: row.x + index * step, width: DIE.width, ..row }, roll.get(), style);
    }
}
