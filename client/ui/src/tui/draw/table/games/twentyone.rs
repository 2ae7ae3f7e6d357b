use parlor_protocol::games::twentyone::LIMIT;
use parlor_view::{Hand, Holding, SeatView};
use ratatui::layout::Constraint::{Length, Max};
use ratatui::layout::{Flex, Layout, Rect};
use ratatui::text::Span;

use super::Picture;
use crate::tui::draw::canvas::{Canvas, inset, middle, rows, wrap};
use crate::tui::draw::pieces;
use crate::tui::draw::table::seats::{Scene, bet_or_note, quiet, sum};
use crate::tui::theme;

pub(super) const PICTURE: Picture = Picture { table, emblem, emblem_width: 15 };

fn table(canvas: &mut Canvas, area: Rect, scene: &Scene) {
    let cards = if area.height >= 19 { 5 } else { 3 };
    let gap = u16::from(area.height >= 2 * cards + 11);
    let (area, centre) = (middle(area, area.width, 2 * cards + 9 + 2 * gap), &scene.view.centre);
    let dealer = rows(area, gap, cards + 2);
    if centre.progress.is_some() {
        top_of_a_match(canvas, dealer, scene);
    } else {
        let against = centre.dealer_note.iter().map(|whom| quiet(format!(" {whom}")));
        let title = [Span::styled("Dealer", theme::STRONG)].into_iter().chain(against);
        canvas.centred(dealer, 0, Vec::from_iter(title));
        hand(canvas, rows(dealer, 1, cards + 1), centre.dealer.as_ref(), None);
        canvas.centred(
            dealer,
            1 + cards / 2,
            quiet(centre.explanation.clone().unwrap_or_default()),
        );
    }
    for (seat, inside) in scene.panels(canvas, rows(area, cards + 3 + 2 * gap, cards + 6)) {
        let holding = &seat.holding;
        hand(
            canvas,
            rows(inset(inside, u16::from(inside.width > 20), 0), 0, cards + 1),
            holding.hand.as_ref(),
            holding.faced.as_deref(),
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

/// The dealer moves aside for the scoreboard.
fn top_of_a_match(canvas: &mut Canvas, area: Rect, scene: &Scene) {
    let centre = &scene.view.centre;
    // The ends of this row may hold the round and the check of the draws.
    let lead = Span::styled(centre.standing.clone().unwrap_or_default(), theme::FELT_GOLD);
    canvas.centred(inset(area, 17, 0), 0, lead);
    let halves = Layout::horizontal([Length(24), Max(60)]).flex(Flex::Center).spacing(1);
    let [dealer, board] = rows(area, 1, area.height).layout(&halves);
    hand(canvas, dealer, centre.dealer.as_ref(), None);
    let label = Span::styled("Dealer", theme::STRONG);
    canvas.line(inset(dealer, 1, 0), dealer.height.saturating_sub(1), label);
    scoreboard(canvas, board, scene);
}

/// The best first, each with their bank, or in the last round with what they need.
fn scoreboard(canvas: &mut Canvas, area: Rect, scene: &Scene) {
    let mut seats: Vec<&SeatView> = scene.view.occupied().collect();
    seats.sort_by_key(|seat| seat.holding.place);
    let line = |seat: &SeatView| {
        let Holding { place, bank, need, .. } = &seat.holding;
        let rest = need.clone().or_else(|| Some((*bank)?.to_string()))?;
        let place = place.map(|place| quiet(format!("{place} "))).unwrap_or_default();
        let room = usize::from(area.width).saturating_sub(place.width() + rest.len() + 1);
        let name = wrap(seat.name.as_str(), room.max(8) as u16).into_iter().next()?;
        Some(vec![place, Span::styled(name, theme::STRONG), Span::raw(format!(" {rest}"))])
    };
    for (row, line) in (0..).zip(seats.into_iter().filter_map(line)) {
        canvas.line(area, row, line);
    }
}

fn emblem(canvas: &mut Canvas, area: Rect) {
    pieces::hand(canvas, area, &[10, 11]);
}

/// The cards, with their total on the last row, and beside it any that they `faced`.
fn hand(canvas: &mut Canvas, area: Rect, hand: Option<&Hand>, faced: Option<&str>) {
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
    let faced = faced.map(|words| quiet(format!(" {words}")));
    canvas.centred(area, last_row, Vec::from_iter([total].into_iter().chain(faced)));
}
