//! A player's face, as far as a terminal can draw one: an emoji on its colour.

use parlor_protocol::{Avatar, Avatars, Colour, PlayerId};
use ratatui::style::{Color, Style};
use ratatui::text::Span;

use crate::tui::theme::COMPUTER;

/// It is two columns wide. The computer has no id.
pub(super) fn avatar(avatars: &Avatars, player: Option<PlayerId>) -> Span<'static> {
    let (emoji, shade) = match player.map(|player| avatars.of(player)) {
        Some(Avatar(colour, creature)) => (creature.emoji(), shade(colour)),
        None => (COMPUTER, 250),
    };
    Span::styled(emoji, Style::new().fg(Color::Indexed(16)).bg(Color::Indexed(shade)))
}

fn shade(colour: Colour) -> u8 {
    match colour {
        Colour::Red => 203,
        Colour::Orange => 214,
        Colour::Yellow => 227,
        Colour::Green => 113,
        Colour::Blue => 75,
        Colour::Purple => 141,
        Colour::Pink => 218,
    }
}
