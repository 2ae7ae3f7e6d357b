//! A seat as every game shows it: a name, whose turn it is, and the clock.

use std::time::Duration;

use parlor_protocol::{Ask, Question, Seat, Seats, Stake, Verdict};
use ratatui::layout::Constraint::Max;
use ratatui::layout::{Flex, Layout, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Sparkline};

use super::Canvas;
use super::canvas::inset;
use crate::model::TableView;
use crate::tui::theme;

/// A table, as seen from this keyboard at this moment.
pub(super) struct Scene<'a> {
    pub(super) view: &'a TableView,
    pub(super) own: Seats,
    pub(super) since_asked: Duration,
}

/// From here down the clock is shown as a warning.
const LAST_SECONDS: u64 = 10;

impl Scene<'_> {
    /// A place in `row` for each of the table's seats.
    pub(super) fn places(&self, row: Rect) -> Vec<(Seat, Rect)> {
        let seats = self.view.table.settings.game.seats().seats();
        let layout = Layout::horizontal(seats.iter().map(|_| Max(32))).flex(Flex::Center);
        let gap = u16::from(row.width >= 90 || seats.len() < 4);
        seats.iter().zip(layout.spacing(gap).split(inset(row, gap, 0)).iter().copied()).collect()
    }

    /// Draws a seat's box, and gives the room inside it if someone sits there.
    pub(super) fn panel(&self, canvas: &mut Canvas, place: Rect, seat: Seat) -> Option<Rect> {
        let (border, style) = match self.ask(seat) {
            Some(_) => (BorderType::Thick, theme::FELT_GOLD),
            None => (BorderType::Rounded, theme::FELT_FAINT),
        };
        canvas.widget(place, Block::bordered().border_type(border).border_style(style));
        let (edge, inside) = (inset(place, 1, 0), inset(place, 1, 1));
        if self.view.table.occupants[seat].is_none() {
            canvas.centred(inside, inside.height / 2, Span::styled("free seat", theme::FELT_FAINT));
            return None;
        }
        canvas.centred(edge, 0, vec![Span::raw(" "), self.name(seat), Span::raw(" ")]);
        if let Some(state) = self.state(seat) {
            canvas.centred(
                edge,
                place.height.saturating_sub(1),
                vec![Span::raw(" "), state, Span::raw(" ")],
            );
        }
        Some(inside)
    }

    pub(super) fn name(&self, seat: Seat) -> Span<'static> {
        let you = if self.own.contains(seat) && self.own.len() == 1 { " (you)" } else { "" };
        let style = if self.ask(seat).is_some() { theme::FELT_GOLD } else { theme::FELT.bold() };
        Span::styled(format!("{}{you}", self.view.table.name(seat)), style)
    }

    /// The clock, or why the seat is quiet.
    pub(super) fn state(&self, seat: Seat) -> Option<Span<'static>> {
        let occupant = self.view.table.occupants[seat].as_ref()?;
        let left = self.ask(seat).and_then(|ask| ask.seconds_left);
        let left =
            left.map(|seconds| u64::from(seconds).saturating_sub(self.since_asked.as_secs()));
        let absence = match () {
            () if occupant.gone => Some("left"),
            () if !self.view.online.contains(seat) => Some("offline"),
            () if occupant.is_away() => Some("away"),
            () => None,
        };
        let clock = left.map(|left| format!("{}:{:02}", left / 60, left % 60));
        let words: Vec<String> = absence.map(str::to_owned).into_iter().chain(clock).collect();
        let urgent = absence.is_some() || left.is_some_and(|left| left <= LAST_SECONDS);
        (!words.is_empty()).then(|| {
            Span::styled(words.join(" "), if urgent { theme::FELT_BAD } else { theme::FELT_GOLD })
        })
    }

    pub(super) fn ask(&self, seat: Seat) -> Option<&Ask> {
        self.view.asks.iter().find(|ask| ask.seat == seat && ask.question != Question::Ready)
    }

    /// How a seat's money has gone over the rounds that this keyboard has seen.
    pub(super) fn sparkline(&self, canvas: &mut Canvas, row: Rect, seat: Seat) {
        let (trail, row) = (&self.view.trails[seat], inset(row, 1, 0));
        let shown = &trail[trail.len().saturating_sub(row.width.into())..];
        let (Some(low), Some(high), true) =
            (shown.iter().min(), shown.iter().max(), shown.len() > 1)
        else {
            return;
        };
        // The lowest point still gets the shortest bar, so that it does not look like a gap.
        let span = u128::from(high.cents().abs_diff(low.cents()).max(1));
        let bars = shown
            .iter()
            .map(|net| 1 + (u128::from(net.cents().abs_diff(low.cents())) * 7 / span) as u64);
        let place = super::canvas::middle(row, shown.len() as u16, 1);
        canvas.widget(place, Sparkline::default().data(bars).max(8).style(theme::FELT_GOOD));
    }
}

/// A settled bet, in a few words.
pub(super) fn result(verdict: Verdict, bet: Stake) -> Line<'static> {
    Line::from(match verdict {
        Verdict::Win => Span::styled(format!("wins {bet}"), theme::FELT_GOOD),
        Verdict::Tie => Span::styled("ties", theme::STRONG),
        Verdict::Loss => Span::styled(format!("loses {bet}"), theme::FELT_BAD),
    })
}

pub(super) fn stake(bet: Stake) -> Line<'static> {
    Line::from(Span::styled(format!("● {bet}"), theme::FELT_GOLD))
}

pub(super) fn aside(words: &'static str) -> Line<'static> {
    Line::from(Span::styled(words, theme::FELT_FAINT))
}
