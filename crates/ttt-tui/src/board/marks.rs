//! Large marks of any size, drawn with half blocks, which make square pixels.

use ratatui::{buffer::Buffer, layout::Rect, style::Style};
use ttt_core::Mark;

/// Draws a mark that is `pixels` wide, in the middle of an area. `pixels` must be even.
pub fn draw(buffer: &mut Buffer, area: Rect, mark: Mark, pixels: u16, style: Style) {
    let area = Rect { x: area.x + (area.width - pixels) / 2, width: pixels, ..area };
    let size = f32::from(pixels);
    for at in area.positions() {
        let across = f32::from(at.x - area.x) + 0.5 - size / 2.0;
        let down = f32::from(2 * (at.y - area.y)) - f32::from(area.height);
        let halves = [0.5, 1.5].map(|half| is_on(mark, across.abs(), (down + half).abs(), size));
        let block = match halves {
            [true, true] => '█',
            [true, false] => '▀',
            [false, true] => '▄',
            [false, false] => ' ',
        };
        buffer[at].set_char(block).set_style(style);
    }
}

/// Whether a point, this far from the centre, is on a mark of this size.
fn is_on(mark: Mark, across: f32, down: f32, size: f32) -> bool {
    let radius = size / 2.0;
    let stroke = (size / 5.5).max(1.0);
    match mark {
        // The arms end square, so they stop a little short of the corners.
        Mark::X if across + down >= size - stroke * 0.6 || down >= radius => false,
        Mark::X => (across - down).abs() < stroke * 0.7,
        Mark::O => (radius - stroke..radius).contains(&across.hypot(down)),
    }
}
