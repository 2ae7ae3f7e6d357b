//! What `?` shows: the rules, every key of the screen beneath, and the commands.

use parlor_core::Model;
use parlor_view::{GREEDY_RULES, how_to_play};
use ratatui::text::{Line, Span};

use crate::commands::COMMANDS;
use crate::tui::draw::bars::key_rows;
use crate::tui::draw::canvas::wrap;
use crate::tui::draw::news_bars;
use crate::tui::keys::beneath_any_overlay;
use crate::tui::state::Ui;
use crate::tui::theme;

pub(super) const WIDTH: u16 = 74;

const LOBBY: &[&str] = &[
    "Quick play takes a free seat, or opens a table.",
    "1, 2 and 3 open a table of Craps, Pig or TwentyOne.",
    "At a table, ? shows the rules. Ctrl-C exits and keeps your seat.",
];

pub(super) fn lines(model: &Model, ui: &Ui) -> Vec<Line<'static>> {
    let elsewhere = if model.is_at_greedy() { GREEDY_RULES } else { LOBBY };
    let rules = model.table_view().map_or(elsewhere, |view| how_to_play(view.game));
    let bulleted = |rule: &&str| {
        let margins = ["• "].into_iter().chain(std::iter::repeat("  "));
        margins
            .zip(wrap(rule, WIDTH - 2))
            .map(|(margin, words)| Line::from(margin.to_owned() + &words))
    };
    let sections: [Vec<Line>; 3] = [
        rules.iter().flat_map(bulleted).collect(),
        key_rows(beneath_any_overlay(model, ui), WIDTH),
        COMMANDS.iter().map(|it| command_line(it.word, it.takes, it.does)).collect(),
    ];
    sections.join(&Line::default())
}

/// How many lines do not fit between the window's bars and the box's two edges.
pub(in crate::tui) fn hidden_help(model: &Model, ui: &Ui) -> usize {
    let taken = 4 + news_bars::rows(model, ui).len();
    (lines(model, ui).len() + taken).saturating_sub(ui.size.height.into())
}

pub(super) fn command_line(word: &str, takes: &str, does: &'static str) -> Line<'static> {
    Line::from(vec![
        Span::styled(format!("{:<25} ", format!("/{word} {takes}")), theme::ACCENT),
        Span::raw(does),
    ])
}
