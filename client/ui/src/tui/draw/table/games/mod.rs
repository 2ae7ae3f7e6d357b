//! Each game's picture. It lays out the shared view, and knows no rule.

mod craps;
mod pig;
mod twentyone;

use parlor_protocol::games::GameKind;
use ratatui::layout::Rect;

use super::seats::Scene;
use crate::tui::draw::canvas::Canvas;

pub(in crate::tui::draw) struct Picture {
    /// Draws a table that has started.
    pub(super) table: fn(&mut Canvas, Rect, &Scene),
    /// Draws the pieces that stand for the game in the lobby, in an area that is one die high.
    pub(in crate::tui::draw) emblem: fn(&mut Canvas, Rect),
    pub(in crate::tui::draw) emblem_width: u16,
}

pub(in crate::tui::draw) fn picture(game: GameKind) -> Picture {
    match game {
        GameKind::Craps => craps::PICTURE,
        GameKind::Pig => pig::PICTURE,
        GameKind::TwentyOne => twentyone::PICTURE,
    }
}
