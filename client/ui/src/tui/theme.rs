//! Colours and characters, and how to do without them.
//!
//! The felt sets both of its colours. Everywhere else the terminal keeps its own background, under
//! colours that read on light and dark alike. No meaning rests on colour alone.

use parlor_protocol::{Creature, Reaction};
use ratatui::buffer::Buffer;
use ratatui::style::{Color, Style};

pub(super) const PLAIN: Style = Style::new();
pub(super) const STRONG: Style = Style::new().bold();
pub(super) const FAINT: Style = Style::new().dim();
pub(super) const ACCENT: Style = Style::new().fg(Color::Indexed(35)).bold();
pub(super) const GOOD: Style = Style::new().fg(Color::Indexed(34)).bold();
pub(super) const BAD: Style = Style::new().fg(Color::Indexed(167)).bold();
pub(super) const ALERT: Style = Style::new().fg(Color::Indexed(172)).bold();
pub(super) const CHOSEN: Style = Style::new().fg(Color::Reset).reversed().bold();
pub(super) const BAR: Style = Style::new().fg(Color::Indexed(231)).bg(Color::Indexed(236));
pub(super) const TURN: Style =
    Style::new().fg(Color::Indexed(220)).bg(Color::Indexed(16)).reversed().bold();
pub(super) const BANNER: Style =
    Style::new().fg(Color::Indexed(124)).bg(Color::Indexed(231)).reversed().bold();

pub(super) const FELT: Style = Style::new().fg(Color::Indexed(231)).bg(Color::Indexed(22));
/// The felt of a tournament's table, and the row that tells of the tournament.
pub(super) const TOURNAMENT: Style = FELT.bg(Color::Indexed(18));
pub(super) const FELT_WON: Style = FELT.bg(Color::Indexed(94));
pub(super) const FELT_LOST: Style = FELT.bg(Color::Indexed(238));
pub(super) const FELT_BUST: Style = FELT.bg(Color::Indexed(88));
pub(super) const FELT_FAINT: Style = Style::new().fg(Color::Indexed(151));
pub(super) const FELT_GOLD: Style = Style::new().fg(Color::Indexed(220)).bold();
pub(super) const FELT_GOOD: Style = Style::new().fg(Color::Indexed(120)).bold();
pub(super) const FELT_BAD: Style = Style::new().fg(Color::Indexed(217)).bold();
pub(super) const FACE: Style = Style::new().fg(Color::Indexed(16)).bg(Color::Indexed(231)).bold();
pub(super) const FACE_EDGE: Style = Style::new().fg(Color::Indexed(246)).not_bold();
pub(super) const FACE_RED: Style = FACE.fg(Color::Indexed(160));
pub(super) const FACE_OLD: Style = Style::new().fg(Color::Indexed(238)).bg(Color::Indexed(250));
/// Black on white, by way of reversing, so that it stays so on a dark terminal with no colours.
pub(super) const QR: Style = Style::new().fg(Color::Indexed(231)).bg(Color::Indexed(16)).reversed();

/// The face of a side that no person plays.
pub(super) const COMPUTER: &str = "🤖";

/// What the terminal can show.
#[derive(Clone, Copy, Debug, Default)]
pub struct Look {
    pub ascii: bool,
    pub monochrome: bool,
}

/// Every character that the screens are drawn with, beside its stand-in.
const STAND_INS: &[(&str, &str)] = &[
    ("╭╮╰╯┌┐└┘", "+"),
    ("┏┓┗┛┃█▇▆", "#"),
    ("─–·", "-"),
    ("━▒▄▅", "="),
    ("│", "|"),
    ("●", "o"),
    ("◆•▀", "*"),
    ("░…", "."),
    ("▁▂▃", "_"),
    ("▶→›", ">"),
    ("◀←‹", "<"),
    ("↑", "^"),
    ("↓", "v"),
    ("✓", "+"),
    (COMPUTER, "#"),
];

impl Look {
    /// Takes out of a finished picture what the terminal cannot show, so no screen has to know.
    pub(super) fn adapt(self, picture: &mut Buffer) {
        for cell in &mut picture.content {
            if self.monochrome {
                cell.set_fg(Color::Reset).set_bg(Color::Reset);
            }
            if self.ascii && !cell.symbol().is_ascii() {
                stand_in(cell.symbol()).inspect(|plain| _ = cell.set_symbol(plain));
            }
        }
    }
}

/// A creature becomes its first letter. A reaction has its word beside it already.
fn stand_in(symbol: &str) -> Option<&'static str> {
    let listed = STAND_INS.iter().find(|(fancy, _)| fancy.contains(symbol)).map(|it| it.1);
    let creature = || Some(&symbol.parse::<Creature>().ok()?.word()[..1]);
    listed.or_else(creature).or_else(|| symbol.parse::<Reaction>().ok().map(|_| " "))
}
