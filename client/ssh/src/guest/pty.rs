use ratatui::layout::Size;
use tokio::sync::watch;

/// What a terminal that names no size is taken to have.
const USUAL_WINDOW: Size = Size::new(80, 24);
/// The host keeps a picture of each window, and a larger one is drawn only this far.
const LARGEST_WINDOW: Size = Size::new(220, 60);

/// A guest's terminal, as their ssh has described it.
pub(crate) struct Pty {
    /// What `TERM` is there.
    pub(crate) kind: String,
    /// Only the latest counts, however fast it changes.
    pub(crate) size: watch::Receiver<Size>,
}

impl Pty {
    /// Whether it can do more than print lines.
    pub(super) fn is_a_screen(&self) -> bool {
        self.kind != "dumb"
    }

    /// Whether it is of a kind from before Unicode and 256 colours.
    pub(super) fn is_antique(&self) -> bool {
        matches!(self.kind.as_str(), "ansi" | "vt100" | "vt102" | "vt220" | "vt320")
    }
}

pub(crate) fn window_size(columns: u32, rows: u32) -> Size {
    let within = |asked: u32, usual: u16, largest: u16| match asked {
        0 => usual,
        asked => asked.min(largest.into()) as u16,
    };
    Size::new(
        within(columns, USUAL_WINDOW.width, LARGEST_WINDOW.width),
        within(rows, USUAL_WINDOW.height, LARGEST_WINDOW.height),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_window_has_a_size_and_not_too_large_a_one() {
        assert_eq!(window_size(0, 0), USUAL_WINDOW);
        assert_eq!(window_size(100, 1), Size::new(100, 1));
        assert_eq!(window_size(u32::MAX, 65_536 + 24), LARGEST_WINDOW);
    }
}
