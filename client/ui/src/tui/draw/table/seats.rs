//! A seat as every game shows it: a name, whose turn it is, and the clock.

use std::time::Duration;

use parlor_core::{Reviewed, TableCopy};
use parlor_protocol::{Avatars, Seat};
use parlor_view::{Emphasis, Holding, Phrase, SeatView, TableView};
use ratatui::layout::Constraint::Max;
use ratatui::layout::{Flex, Layout, Rect};
use ratatui::text::Span;
use ratatui::widgets::{Block, BorderType, Sparkline};

use crate::tui::draw::avatar::avatar;
use crate::tui::draw::canvas::{Canvas, inset, middle, wrap};
use crate::tui::draw::clock::Clock;
use crate::tui::theme;

/// A table, as seen from this keyboard at this moment.
pub(super) struct Scene<'a> {
    pub(super) view: TableView,
    pub(super) copy: &'a TableCopy,
    pub(super) avatars: &'a Avatars,
    pub(super) join_command: String,
    pub(super) since_asked: Duration,
    /// The review of a game that has just ended.
    pub(super) review: Option<&'a Reviewed>,
}

impl Scene<'_> {
    /// Draws a box in `row` for each seat, and gives the area inside each that someone sits in.
    pub(super) fn panels(&self, canvas: &mut Canvas, row: Rect) -> Vec<(&SeatView, Rect)> {
        let seats = &self.view.seats;
        let layout = Layout::horizontal(seats.iter().map(|_| Max(32))).flex(Flex::Center);
        let gap = u16::from(row.width >= 90 || seats.len() < 4);
        let mut occupied = Vec::new();
        for (seat, &place) in seats.iter().zip(layout.spacing(gap).split(inset(row, gap, 0)).iter())
        {
            self.panel(canvas, place, seat.as_ref());
            occupied.extend(seat.as_ref().map(|seat| (seat, inset(place, 1, 1))));
        }
        occupied
    }

    fn panel(&self, canvas: &mut Canvas, place: Rect, seat: Option<&SeatView>) {
        let (border, style) = match seat.filter(|seat| seat.is_awaited) {
            Some(_) => (BorderType::Thick, theme::FELT_GOLD),
            None => (BorderType::Rounded, theme::FELT_FAINT),
        };
        canvas.widget(place, Block::bordered().border_type(border).border_style(style));
        let (edge, inside) = (inset(place, 1, 0), inset(place, 1, 1));
        let Some(seat) = seat else {
            return canvas.centred(inside, inside.height / 2, quiet("free seat"));
        };
        let padded = |words| vec![Span::raw(" "), words, Span::raw(" ")];
        // A long name begins on the free row above the box.
        let Span { content: name, style } = self.name(seat);
        let above = Rect { y: edge.y.saturating_sub(1), ..edge };
        match &wrap(&name, edge.width.saturating_sub(2))[..] {
            [first, second, ..] => {
                canvas.centred(above, 0, Span::styled(first, style));
                canvas.centred(edge, 0, padded(Span::styled(second.clone(), style)));
            }
            _ => canvas.centred(edge, 0, padded(Span::styled(name, style))),
        }
        canvas.line(place, 0, avatar(self.avatars, seat.id));
        if let Some(state) = self.state(seat) {
            canvas.centred(edge, place.height.saturating_sub(1), padded(state));
        }
    }

    pub(super) fn name(&self, seat: &SeatView) -> Span<'static> {
        let own = self.view.own;
        let you = if own.contains(seat.seat) && own.len() == 1 { " (you)" } else { "" };
        let style = if seat.is_awaited { theme::FELT_GOLD } else { theme::FELT.bold() };
        let nickname = seat.nickname.map(|it| format!(" ({it})")).unwrap_or_default();
        Span::styled(format!("{}{you}{nickname}", seat.name), style)
    }

    /// The clock, or why the seat is quiet, or else any badge.
    pub(super) fn state(&self, seat: &SeatView) -> Option<Span<'static>> {
        let clock = Clock::of(seat.seconds_left, self.since_asked).filter(|_| seat.is_awaited);
        let (absence, time) = (seat.absence, clock.map(|clock| clock.to_string()));
        let words: Vec<String> = absence.map(str::to_owned).into_iter().chain(time).collect();
        let urgent = absence.is_some() || clock.is_some_and(Clock::is_running_out);
        let style = if urgent { theme::FELT_BAD } else { theme::FELT_GOLD };
        let badge =
            || Some(Span::styled(format!(" {} ", seat.holding.badge.as_ref()?.text), theme::TURN));
        (!words.is_empty()).then(|| Span::styled(words.join(" "), style)).or_else(badge)
    }

    /// How a seat's money has gone over the rounds that this keyboard has seen.
    pub(super) fn sparkline(&self, canvas: &mut Canvas, row: Rect, seat: Seat) {
        let (trail, row) = (&self.copy.trails()[seat], inset(row, 1, 0));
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
        let place = middle(row, shown.len() as u16, 1);
        canvas.widget(place, Sparkline::default().data(bars).max(8).style(theme::FELT_GOOD));
    }
}

/// A sum of money on one row of a seat's box. If it is too long, it does without round cents.
pub(super) fn sum(canvas: &mut Canvas, inside: Rect, row: u16, mut words: Span) {
    if words.width() > inside.width.into() {
        words.content = words.content.trim_end_matches(".00").to_owned().into();
    }
    canvas.centred(inside, row, words);
}

/// Where a player stands in the round.
pub(super) fn bet_or_note(holding: &Holding) -> Span<'static> {
    let bet = holding.bet.map(|bet| Span::styled(format!("● {bet}"), theme::FELT_GOLD));
    holding.note.as_ref().map(phrase).or(bet).unwrap_or_default()
}

pub(super) fn phrase(Phrase { text, emphasis }: &Phrase) -> Span<'static> {
    let style = match emphasis {
        Emphasis::Quiet => theme::FELT_FAINT,
        Emphasis::Strong => theme::STRONG,
        Emphasis::Good => theme::FELT_GOOD,
        Emphasis::Bad => theme::FELT_BAD,
        Emphasis::Triumph => return Span::styled(format!("◆ {text} ◆"), theme::FELT_GOLD),
    };
    Span::styled(text.clone(), style)
}

pub(super) fn quiet(words: impl Into<String>) -> Span<'static> {
    Span::styled(words.into(), theme::FELT_FAINT)
}
