//! The story of the game, and the chat.

use std::collections::VecDeque;

use ratatui::layout::Constraint::Fill;
use ratatui::layout::{Layout, Rect};
use ratatui::style::Style;
use ratatui::text::Span;
use ratatui::widgets::{Block, Borders};

use super::canvas::{Canvas, inset, rows, wrap};
use crate::model::{Line, Model, Tone};
use crate::ui::tui::state::Ui;
use crate::ui::tui::theme;

pub(super) fn draw(canvas: &mut Canvas, area: Rect, stacked: bool, model: &Model, ui: &Ui) {
    let title = if ui.scrolled > 0 { "Story (scrolled back)" } else { "Story" };
    if model.party().keyboard().solo {
        return pane(canvas, area, title, &ui.story, ui.scrolled);
    }
    let shares = [Fill(5), Fill(3)];
    let [story, chat] =
        area.layout(&if stacked { Layout::vertical(shares) } else { Layout::horizontal(shares) });
    pane(canvas, story, title, &ui.story, ui.scrolled);
    pane(canvas, chat, "Chat", &ui.chat, ui.scrolled);
    if ui.chat.is_empty() {
        canvas.line(inset(chat, 1, 0), 1, Span::styled("Press t to say hello.", theme::FAINT));
    }
}

fn pane(canvas: &mut Canvas, area: Rect, title: &str, log: &VecDeque<Line>, scrolled: usize) {
    let area = inset(area, 1, 0);
    canvas.widget(
        area,
        Block::new().borders(Borders::TOP).border_style(theme::FAINT).title(format!("{title} ")),
    );
    let shown = log.len().saturating_sub(scrolled).max(log.len().min(1));
    latest(canvas, rows(area, 1, area.height), log.iter().take(shown));
}

/// Fills an area with as many of the last lines as fit.
pub(super) fn latest<'a>(
    canvas: &mut Canvas,
    area: Rect,
    lines: impl DoubleEndedIterator<Item = &'a Line>,
) {
    let wrapped = |line: &'a Line| {
        wrap(&line.text, area.width)
            .into_iter()
            .rev()
            .map(|part| Span::styled(part, style_of(line.tone)))
    };
    // A review has a box of its own, and here it would push the result out of sight.
    let lines = lines.filter(|line| line.tone != Tone::Detail);
    let newest_first: Vec<Span> = lines.rev().flat_map(wrapped).take(area.height.into()).collect();
    for (row, text) in (0..).zip(newest_first.into_iter().rev()) {
        canvas.line(area, row, text);
    }
}

fn style_of(tone: Tone) -> Style {
    match tone {
        Tone::Info | Tone::Detail | Tone::Chat | Tone::Sheet => theme::PLAIN,
        Tone::Aside => theme::FAINT,
        Tone::Hint => theme::ACCENT,
        Tone::Won => theme::GOOD,
        Tone::Lost => theme::BAD,
        Tone::Alert => theme::ALERT,
    }
}
