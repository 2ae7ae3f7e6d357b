use ratatui::layout::Rect;
use ratatui::text::Span;
use ratatui::widgets::{Block, BorderType};

use super::Picture;
use crate::tui::draw::canvas::{Canvas, middle, rows};
use crate::tui::draw::pieces::{DIE, die};
use crate::tui::draw::table::seats::{Scene, bet_or_note, phrase, quiet, sum};
use crate::tui::theme;

pub(super) const PICTURE: Picture = Picture { table, emblem, emblem_width: 2 * DIE.width + 1 };

const POINTS: [u16; 6] = [4, 5, 6, 8, 9, 10];

fn table(canvas: &mut Canvas, area: Rect, scene: &Scene) {
    let (centre, gap) = (&scene.view.centre, u16::from(area.height >= 19));
    let area = middle(area, area.width, 15 + 3 * gap);
    points(canvas, middle(rows(area, 0, 3), 8 * POINTS.len() as u16, 3), centre.point);
    let caption = centre.caption.as_ref().map(phrase).unwrap_or_default();
    if let [first, second] = centre.dice[..] {
        let dice = middle(rows(area, 3 + gap, DIE.height), 2 * DIE.width + 2, DIE.height);
        die(canvas, dice, first.get(), theme::FACE);
        die(canvas, Rect { x: dice.right() - DIE.width, ..dice }, second.get(), theme::FACE);
        let meaning = centre.explanation.iter().map(|words| quiet(format!(" · {words}")));
        canvas.centred(area, 8 + 2 * gap, [caption].into_iter().chain(meaning).collect::<Vec<_>>());
    } else {
        canvas.centred(area, 5 + gap, caption);
        canvas.centred(area, 6 + gap, quiet(centre.explanation.clone().unwrap_or_default()));
    }
    for (seat, inside) in scene.panels(canvas, rows(area, 10 + 3 * gap, 5)) {
        sum(canvas, inside, 0, bet_or_note(&seat.holding));
        sum(
            canvas,
            inside,
            1,
            seat.holding.net.map_or(Span::default(), |net| format!("net {net}").into()),
        );
        scene.sparkline(canvas, rows(inside, 2, 1), seat.seat);
    }
}

fn emblem(canvas: &mut Canvas, area: Rect) {
    die(canvas, area, 3, theme::FACE_RED);
    die(canvas, Rect { x: area.x + DIE.width + 1, width: DIE.width, ..area }, 4, theme::FACE_RED);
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
