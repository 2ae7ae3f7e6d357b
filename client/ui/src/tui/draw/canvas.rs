use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Clear, Widget};
use tui_input::Input as Field;

use crate::tui::theme;

/// A picture of the screen. Whatever is drawn outside its area is cut off, and never a fault.
#[derive(Debug, PartialEq, Eq)]
pub struct Canvas {
    pub buffer: Buffer,
    pub cursor: Option<Position>,
}

impl Canvas {
    pub(in crate::tui) fn new(size: Size) -> Self {
        Self { buffer: Buffer::empty(Rect::new(0, 0, size.width, size.height)), cursor: None }
    }

    pub(super) fn widget(&mut self, area: Rect, widget: impl Widget) {
        widget.render(area.intersection(self.buffer.area), &mut self.buffer);
    }

    /// Wipes an area, and gives it a style.
    pub(super) fn fill(&mut self, area: Rect, style: Style) {
        // Half of a wide character would otherwise spill over the left edge.
        for y in (area.top()..area.bottom()).filter(|_| area.x > 0) {
            if let Some(outside) = self.buffer.cell_mut((area.x - 1, y))
                && Span::raw(outside.symbol()).width() > 1
            {
                outside.set_symbol(" ");
            }
        }
        self.widget(area, Clear);
        self.buffer.set_style(area, style);
    }

    /// Writes on one row of an area, counted from its top.
    pub(super) fn line<'a>(&mut self, area: Rect, row: u16, line: impl Into<Line<'a>>) {
        if row < area.height {
            self.widget(Rect { y: area.y + row, height: 1, ..area }, line.into());
        }
    }

    pub(super) fn centred<'a>(&mut self, area: Rect, row: u16, line: impl Into<Line<'a>>) {
        let line = line.into();
        // A line that is too long keeps its start.
        let fits = line.width() <= area.width.into();
        self.line(area, row, if fits { line.centered() } else { line });
    }

    /// Draws a titled box, and gives the room inside it.
    pub(super) fn frame(&mut self, area: Rect, title: &str, style: Style) -> Rect {
        let title = Span::styled(format!(" {title} "), theme::STRONG.not_dim());
        let block =
            Block::bordered().border_type(BorderType::Rounded).border_style(style).title(title);
        self.widget(area, block);
        inset(area, 2, 1)
    }

    /// Opens a box on top of the middle of an area, with `inner` room inside it.
    pub(super) fn popup(&mut self, over: Rect, title: &str, inner: Size) -> Rect {
        let area = middle(over, inner.width + 4, inner.height + 2);
        self.buffer.set_style(over, theme::FAINT.not_bold());
        self.fill(middle(over, area.width + 2, area.height), theme::PLAIN);
        self.cursor = None;
        self.frame(area, title, theme::ACCENT)
    }

    /// Shows text that is being typed, after a label, and puts the cursor in it.
    pub(super) fn field(&mut self, area: Rect, label: Line, field: &Field, hidden: bool) {
        let area = Rect { height: area.height.min(1), ..area };
        let label_width = (label.width() as u16).min(area.width.saturating_sub(12));
        self.line(Rect { width: label_width, ..area }, 0, label);
        let room = Rect { x: area.x + label_width, width: area.width - label_width, ..area };
        let stars =
            Field::new("*".repeat(field.value().chars().count())).with_cursor(field.cursor());
        let field = if hidden { &stars } else { field };
        let scroll = field.visual_scroll(room.width.saturating_sub(1).into());
        self.widget(
            room,
            ratatui::widgets::Paragraph::new(field.value()).scroll((0, scroll as u16)),
        );
        self.cursor = Some(Position::new(
            room.x + field.visual_cursor().saturating_sub(scroll) as u16,
            room.y,
        ));
    }
}

/// An area of this size, or as near as fits, in the middle of another.
pub(super) fn middle(area: Rect, width: u16, height: u16) -> Rect {
    let (width, height) = (width.min(area.width), height.min(area.height));
    Rect::new(area.x + (area.width - width) / 2, area.y + (area.height - height) / 2, width, height)
}

pub(super) fn inset(area: Rect, sides: u16, ends: u16) -> Rect {
    area.inner(ratatui::layout::Margin::new(sides, ends))
}

/// Some rows of an area, counted from its top.
pub(super) fn rows(area: Rect, first: u16, count: u16) -> Rect {
    Rect {
        y: area.y + first.min(area.height),
        height: count.min(area.height.saturating_sub(first)),
        ..area
    }
}

pub(super) fn wrap(text: &str, width: u16) -> Vec<String> {
    textwrap::wrap(text, usize::from(width.max(1))).into_iter().map(Into::into).collect()
}
