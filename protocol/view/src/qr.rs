use qrcode::render::unicode::Dense1x2;
use qrcode::{Color, EcLevel, QrCode};

/// A link as a QR code.
pub struct Qr(QrCode);

impl Qr {
    /// Gives nothing for a link of thousands of characters.
    pub fn of(link: &str) -> Option<Self> {
        // A screen has no smudges to correct, and fewer squares are easier to read from afar.
        QrCode::with_error_correction_level(link, EcLevel::L).ok().map(Self)
    }

    /// Rows of block characters, to be shown in black on white. A margin of two squares is included.
    pub fn rows(&self) -> Vec<String> {
        let drawn = self.0.render::<Dense1x2>().quiet_zone(false).build();
        let margin = " ".repeat(self.0.width());
        let rows = [margin.as_str()].into_iter().chain(drawn.lines()).chain([margin.as_str()]);
        rows.map(|row| format!("  {row}  ")).collect()
    }

    pub fn svg(&self) -> String {
        let (width, margin) = (self.0.width(), 4);
        let dark = self.0.to_colors().into_iter().enumerate().filter(|(_, it)| *it == Color::Dark);
        let square = |(at, _)| format!("M{} {}h1v1h-1z", margin + at % width, margin + at / width);
        let (path, side) = (dark.map(square).collect::<String>(), width + 2 * margin);
        format!(
            "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {side} {side}' shape-rendering='crispEdges'>\
             <path fill='#fff' d='M0 0h{side}v{side}H0z'/><path d='{path}'/></svg>"
        )
    }
}
