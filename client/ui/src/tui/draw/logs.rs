//! The story of the game, and the chat.

use parlor_core::{Line, Model, Tone};
use ratatui::layout::Constraint::Fill;
use ratatui::layout::{Layout, Rect};
use ratatui::style::Style;
use ratatui::text::Span;
use ratatui::widgets::{Block, Borders};

use super::canvas::{Canvas, inset, rows};
use crate::tui::state::Ui;
use crate::tui::theme;

pub(super) fn draw(canvas: &mut Canvas, area: Rect, stacked: bool, model: &Model, ui: &Ui) {
    let title = if ui.scrolled > 0 { "Story (scrolled back)" } else { "Story" };
    let told = Vec::from_iter(&ui.story);
    if model.party().keyboard().solo {
        return pane(canvas, area, title, &told, ui.scrolled);
    }
    let shares = [Fill(5), Fill(3)];
    let [story, chat] =
        area.layout(&if stacked { Layout::vertical(shares) } else { Layout::horizontal(shares) });
    pane(canvas, story, title, &told, ui.scrolled);
    let said: Vec<&Line> = ui.chat.iter().filter(|line| !model.hides(line)).collect();
    pane(canvas, chat, "Chat", &said, ui.scrolled);
    if said.is_empty() {
        canvas.line(inset(chat, 1, 0), 1, Span::styled("Press t to say hello.", theme::FAINT));
    }
}

fn pane(canvas: &mut Canvas, area: Rect, title: &str, log: &[&Line], scrolled: usize) {
    let area = inset(area, 1, 0);
    canvas.widget(
        area,
        Block::new().borders(Borders::TOP).border_style(theme::FAINT).title(format!("{title} ")),
    );
    let shown = log.len().saturating_sub(scrolled).max(log.len().min(1));
    latest(canvas, rows(area, 1, area.height), log.iter().copied().take(shown));
}

/// Fills an area with as many of the last lines as fit.
pub(super) fn latest<'a>(
    canvas: &mut Canvas,
    area: Rect,
    lines: impl DoubleEndedIterator<Item = &'a Line>,
) {
    let wrapped = |line: &'a Line| {
        rows_of(line, area.width)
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

/// Only a speaker's name starts at the edge, so no row of a long remark passes for another's chat.
fn rows_of(line: &Line, width: u16) -> Vec<String> {
    let indent = if line.tone == Tone::Chat { "  " } else { "" };
    let options = textwrap::Options::new(width.max(1).into()).subsequent_indent(indent);
    // A command such as /hand-over stays on one row.
    let options = options.word_splitter(textwrap::WordSplitter::NoHyphenation);
    let text = match line.tone {
        Tone::Reaction(reaction) => &format!("{} {}", line.text, reaction.emoji()),
        _ => &line.text,
    };
    textwrap::wrap(text, options).into_iter().map(Into::into).collect()
}

fn style_of(tone: Tone) -> Style {
    match tone {
        Tone::Info | Tone::Detail | Tone::Chat | Tone::Columns | Tone::Ladder { .. } => {
            theme::PLAIN
        }
        Tone::Aside => theme::FAINT,
        Tone::Hint | Tone::Reaction(_) => theme::ACCENT,
        Tone::Won => theme::GOOD,
        Tone::Lost => theme::BAD,
        Tone::Alert | Tone::Tournament => theme::ALERT,
    }
}
