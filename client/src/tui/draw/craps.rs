use parlor_protocol::games::craps::{Craps, Part, Phase, Roll};
use ratatui::layout::Rect;
use ratatui::text::Span;
use ratatui::widgets::{Block, BorderType};

use super::Canvas;
use super::canvas::{middle, rows};
use super::pieces::{DIE, die};
use super::seats::{Scene, aside, result, stake};
use crate::tui::theme;

const POINTS: [u16; 6] = [4, 5, 6, 8, 9, 10];

pub(super) fn draw(canvas: &mut Canvas, area: Rect, game: &Craps, scene: &Scene) {
    let gap = u16::from(area.height >= 19);
    let area = middle(area, area.width, 15 + 3 * gap);
    points(canvas, middle(rows(area, 0, 3), 8 * POINTS.len() as u16, 3), game.phase.point());
    let dice = middle(rows(area, 3 + gap, DIE.height), 2 * DIE.width + 2, DIE.height);
    let shooter = game.shooter.filter(|&seat| scene.view.table.occupants[seat].is_some());
    let shooter = shooter.map_or("The shooter", |seat| scene.view.table.name(seat));
    match game.phase.roll() {
        Some(roll @ Roll([first, second])) => {
            die(canvas, dice, first.get(), theme::FACE);
            die(canvas, Rect { x: dice.right() - DIE.width, ..dice }, second.get(), theme::FACE);
            let aim = meaning(game.phase);
            let rolled = Span::styled(format!("{shooter} rolls {}", roll.sum()), theme::STRONG);
            canvas.centred(area, 8 + 2 * gap, vec![rolled, Span::styled(aim, theme::FELT_FAINT)]);
        }
        None => {
            canvas.centred(
                area,
                5 + gap,
                Span::styled(format!("{shooter} has the dice"), theme::STRONG),
            );
            canvas.centred(
                area,
                6 + gap,
                aside("7 or 11 wins · 2, 3 or 12 loses · any other sum is the point"),
            );
        }
    }
    for (seat, place) in scene.places(rows(area, 10 + 3 * gap, 5)) {
        let (Some(inside), Some(player)) = (scene.panel(canvas, place, seat), game.players[seat])
        else {
            continue;
        };
        let status = match player.part {
            Part::Out => aside("not in this round"),
            Part::Betting => aside("betting"),
            Part::Riding { bet } => stake(bet),
            Part::Settled { bet, verdict } => result(verdict, bet),
        };
        canvas.centred(inside, 0, status);
        canvas.centred(inside, 1, format!("net {}", player.net));
        scene.sparkline(canvas, rows(inside, 2, 1), seat);
    }
}

/// What the latest roll comes to.
fn meaning(phase: Phase) -> String {
    match (phase, phase.point(), phase.roll().map(|roll| roll.sum())) {
        (Phase::Chasing { .. }, point, sum) if point == sum => " · the point!".to_owned(),
        (Phase::Chasing { point, .. }, _, Some(7)) => format!(" · before {point} came again"),
        (_, Some(point), _) => format!(" · {point} wins, 7 loses"),
        (_, None, _) => String::new(),
    }
}

/// The numbers that can be the point, with the one that is marked.
fn points(canvas: &mut Canvas, area: Rect, point: Option<u16>) {
    for (index, number) in (0..).zip(POINTS) {
        let place = Rect { x: area.x + 8 * index, width: 8, ..area };
        let (border, style) = match point == Some(number) {
            true => (BorderType::Thick, theme::FELT_GOLD),
            false => (BorderType::Rounded, theme::FELT_FAINT),
        };
        canvas.widget(place, Block::bordered().border_type(border).style(style));
        canvas.centred(
            place,
            1,
            if point == Some(number) { format!("● {number}") } else { number.to_string() },
        );
    }
}
