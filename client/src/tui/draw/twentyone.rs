use parlor_protocol::games::twentyone::{Hand, LIMIT, Part, Player, TwentyOne};
use parlor_protocol::{Money, Seat};
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::canvas::{inset, middle, rows};
use super::seats::{Scene, aside, result, stake};
use super::{Canvas, pieces};
use crate::tui::theme;

pub(super) fn draw(canvas: &mut Canvas, area: Rect, game: &TwentyOne, scene: &Scene) {
    let cards = if area.height >= 19 { 5 } else { 3 };
    let gap = u16::from(area.height >= 2 * cards + 11);
    let area = middle(area, area.width, 2 * cards + 9 + 2 * gap);
    canvas.centred(area, gap, Span::styled("Dealer", theme::STRONG));
    let dealer = rows(area, 1 + gap, cards);
    hand(canvas, dealer, &game.dealer);
    if game.dealer.cards().is_empty() {
        canvas.centred(dealer, cards / 2, aside("draws to 17 · a win pays the bet once"));
    }
    canvas.centred(area, 1 + gap + cards, total(&game.dealer));
    for (seat, place) in scene.places(rows(area, cards + 3 + 2 * gap, cards + 6)) {
        if let (Some(inside), Some(player)) =
            (scene.panel(canvas, place, seat), &game.players[seat])
        {
            hand(
                canvas,
                rows(inset(inside, u16::from(inside.width > 20), 0), 0, cards),
                &player.hand,
            );
            canvas.centred(inside, cards, total(&player.hand));
            canvas.centred(inside, cards + 1, status(player, seat, scene));
            canvas.centred(inside, cards + 2, format!("bank {}", player.bank));
            scene.sparkline(canvas, rows(inside, cards + 3, 1), seat);
        }
    }
}

fn hand(canvas: &mut Canvas, area: Rect, hand: &Hand) {
    pieces::hand(canvas, area, &hand.cards().iter().map(|card| card.get()).collect::<Vec<_>>());
}

fn total(hand: &Hand) -> Span<'static> {
    match hand.total() {
        0 => Span::raw(""),
        total @ ..LIMIT => Span::styled(total.to_string(), theme::STRONG),
        LIMIT => Span::styled("21!", theme::FELT_GOLD),
        total => Span::styled(format!("{total}, bust"), theme::FELT_BAD),
    }
}

fn status(player: &Player, seat: Seat, scene: &Scene) -> Line<'static> {
    match player.part {
        Part::Drawing { bet } | Part::Standing { bet } | Part::Bust { bet } => stake(bet),
        Part::Settled { bet, verdict } => result(verdict, bet),
        Part::Buying => aside("bringing money"),
        Part::Out | Part::Betting if player.bank == Money::ZERO => aside("out of money"),
        Part::Betting if scene.ask(seat).is_some() => aside("betting"),
        Part::Betting => aside("waiting to bet"),
        Part::Out => aside("not in this round"),
    }
}
