use parlor_protocol::games::GameEvent;
use parlor_protocol::games::pig::{self, PIG_OUT, Phase, Pig};
use parlor_protocol::{Die, Event, Seat};
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::canvas::{inset, middle, rows};
use super::pieces::{DIE, die};
use super::seats::Scene;
use super::{Canvas, review};
use crate::model::Reviewed;
use crate::tui::theme;

pub(super) fn draw(
    canvas: &mut Canvas,
    area: Rect,
    game: &Pig,
    scene: &Scene,
    reviewed: Option<&Reviewed>,
) {
    let area = middle(inset(area, 4, 0), 100, if area.height >= 17 { 17 } else { 15 });
    let gap = u16::from(area.height >= 17);
    lane(canvas, rows(area, 1, 2), Seat::FIRST, game, scene);
    lane(canvas, rows(area, 4 + gap, 2), Seat::SECOND, game, scene);
    let (roller, rolls) = latest_turn(&scene.view.record);
    match reviewed {
        Some(reviewed) => review::on_the_felt(canvas, rows(area, 6 + 2 * gap, 9), reviewed),
        None => dice(canvas, rows(area, 7 + 2 * gap, DIE.height), &rolls),
    }
    let name = |seat| scene.view.table.name(seat);
    let caption = match (game.phase, roller) {
        (Phase::Won { seat }, _) => {
            Span::styled(format!("◆ {} wins! ◆", name(seat)), theme::FELT_GOLD)
        }
        (Phase::Turn { seat, total: total @ 1.. }, _) => {
            Span::styled(format!("{} has {total} this turn", name(seat)), theme::STRONG)
        }
        (_, Some(seat)) if rolls.last() == Some(&PIG_OUT) => {
            Span::styled(format!("{} loses the turn", name(seat)), theme::FELT_BAD)
        }
        (_, Some(seat)) => Span::styled(format!("{} holds", name(seat)), theme::FELT_GOOD),
        (_, None) => {
            Span::styled(format!("First to {} wins", game.settings.target), theme::FELT_FAINT)
        }
    };
    canvas.centred(area, 13 + 2 * gap, caption);
}

/// One side's race: the score is solid, and what this turn could add is shaded.
fn lane(canvas: &mut Canvas, area: Rect, seat: Seat, game: &Pig, scene: &Scene) {
    let (score, turn, target) =
        (game.scores[seat], game.turn_total(seat), game.settings.target.get());
    let has_die = matches!(game.phase, Phase::Turn { seat: mover, .. } if mover == seat);
    let marker = Span::styled(if has_die { "▶ " } else { "  " }, theme::FELT_GOLD);
    let state = scene.state(seat).unwrap_or_default();
    canvas.line(area, 0, vec![marker, scene.name(seat), Span::raw("  "), state]);
    let points = vec![
        Span::styled(score.to_string(), theme::STRONG),
        Span::styled(if turn > 0 { format!(" +{turn}") } else { String::new() }, theme::FELT_GOLD),
        Span::styled(format!(" of {target}"), theme::FELT_FAINT),
    ];
    canvas.line(area, 0, Line::from(points).right_aligned());
    let width = usize::from(area.width);
    let cells = |points: u16| usize::from(points.min(target)) * width / usize::from(target);
    let (held, reached) = (cells(score), cells(game.reach(seat)));
    let track = vec![
        Span::styled("█".repeat(held), theme::FELT_GOOD),
        Span::styled("▒".repeat(reached - held), theme::FELT_GOLD),
        Span::styled("·".repeat(width - reached), theme::FELT_FAINT),
    ];
    canvas.line(area, 1, track);
}

/// The turn's rolls in a row, with the latest the brightest.
fn dice(canvas: &mut Canvas, area: Rect, rolls: &[Die]) {
    let step = DIE.width + 1;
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

/// Who rolled last, and all that they rolled in that turn.
fn latest_turn(record: &[Event]) -> (Option<Seat>, Vec<Die>) {
    let mut newest_first = record
        .iter()
        .rev()
        .filter_map(|event| match *event {
            Event::Play(GameEvent::Pig(pig::Event::Rolled { seat, die })) => Some((seat, die)),
            _ => None,
        })
        .peekable();
    let roller = newest_first.peek().map(|&(seat, _)| seat);
    let mut rolls: Vec<Die> =
        newest_first.map_while(|(seat, die)| (Some(seat) == roller).then_some(die)).collect();
    rolls.reverse();
    (roller, rolls)
}
