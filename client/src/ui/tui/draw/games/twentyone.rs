use parlor_protocol::games::twentyone::LIMIT;
use parlor_protocol::view::Hand;
use ratatui::layout::Rect;
use ratatui::text::Span;

use super::Picture;
use crate::ui::tui::draw::canvas::{Canvas, inset, middle, rows};
use crate::ui::tui::draw::pieces;
use crate::ui::tui::draw::seats::{Scene, bet_or_note, quiet, sum};
use crate::ui::tui::theme;

pub(super) const PICTURE: Picture = Picture { table, emblem, emblem_width: 15 };

fn table(canvas: &mut Canvas, area: Rect, scene: &Scene) {
    let cards = if area.height >= 19 { 5 } else { 3 };
    let gap = u16::from(area.height >= 2 * cards + 11);
    let (area, centre) = (middle(area, area.width, 2 * cards + 9 + 2 * gap), &scene.view.centre);
    canvas.centred(area, gap, Span::styled("Dealer", theme::STRONG));
    hand(canvas, rows(area, 1 + gap, cards + 1), centre.dealer.as_ref());
    canvas.centred(
        area,
        1 + gap + cards / 2,
        quiet(centre.explanation.clone().unwrap_or_default()),
    );
    for (seat, inside) in scene.panels(canvas, rows(area, cards + 3 + 2 * gap, cards + 6)) {
        let holding = &seat.holding;
        hand(
            canvas,
            rows(inset(inside, u16::from(inside.width > 20), 0), 0, cards + 1),
            holding.hand.as_ref(),
        );
        sum(canvas, inside, cards + 1, bet_or_note(holding));
        sum(
            canvas,
            inside,
            cards + 2,
            holding.bank.map_or(Span::default(), |bank| format!("bank {bank}").into()),
        );
        scene.sparkline(canvas, rows(inside, cards + 3, 1), seat.seat);
    }
}

fn emblem(canvas: &mut Canvas, area: Rect) {
    pieces::hand(canvas, area, &[10, 11]);
}

/// The cards, with their total on the last row.
fn hand(canvas: &mut Canvas, area: Rect, hand: Option<&Hand>) {
    let Some(Hand { cards, total, bust }) = hand else { return };
    let last_row = area.height.saturating_sub(1);
    pieces::hand(
        canvas,
        rows(area, 0, last_row),
        &Vec::from_iter(cards.iter().map(|card| card.get())),
    );
    let total = match *total {
        0 => return,
        _ if *bust => Span::styled(format!("{total}, bust"), theme::FELT_BAD),
        LIMIT => Span::styled(format!("{total}!"), theme::FELT_GOLD),
        _ => Span::styled(total.to_string(), theme::STRONG),
    };
    canvas.centred(area, last_row, total);
}
