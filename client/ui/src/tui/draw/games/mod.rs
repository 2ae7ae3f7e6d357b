//! Each game's picture. It lays out the shared view, and knows no rule.

mod craps;
mod pig;
mod twentyone;

use parlor_protocol::games::GameKind;
use ratatui::layout::Rect;

use super::canvas::Canvas;
use super::seats::Scene;

pub(super) struct Picture {
    /// Draws a table that has started.
    pub(super) table: fn(&mut Canvas, Rect, &Scene),
    /// Draws the pieces that stand for the game in the lobby, in an area that is one die high.
    pub(super) emblem: fn(&mut Canvas, Rect),
    pub(super) emblem_width: u16,
}

pub(super) fn picture(game: GameKind) -> Picture {
    match game {
        GameKind::Craps => craps::PICTURE,
        GameKind::Pig => pig::PICTURE,
        GameKind::TwentyOne => twentyone::PICTURE,
    }
}
