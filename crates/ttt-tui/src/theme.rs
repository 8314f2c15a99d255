//! The colours. Nothing is shown by colour alone, and the background is always the terminal's own.

use ratatui::{
    buffer::Buffer,
    style::{Color, Modifier, Style},
};
use ttt_ai::Value;
use ttt_core::Mark;

// Mid-tones, which stand out from both white and black. Blue and orange stay apart in the common
// kinds of colour blindness.
const BLUE: Color = Color::Indexed(33);
const ORANGE: Color = Color::Indexed(166);
const GREEN: Color = Color::Indexed(29);
const RED: Color = Color::Indexed(161);
const GREY: Color = Color::Indexed(244);

/// For what is chosen or recommended.
pub const ACCENT: Style = Style::new().fg(GREEN).bold();
pub const BOLD: Style = Style::new().bold();
pub const FAINT: Style = Style::new().fg(GREY);

pub fn mark(mark: Mark) -> Style {
    BOLD.fg(if mark == Mark::X { BLUE } else { ORANGE })
}

pub const fn value(value: Value) -> Style {
    match value {
        Value::Win => ACCENT,
        Value::Draw => Style::new(),
        Value::Loss => Style::new().fg(RED),
    }
}

/// Takes the colour out of a frame. What was grey is dimmed.
pub fn remove_color(frame: &mut Buffer) {
    for cell in &mut frame.content {
        if std::mem::take(&mut cell.fg) == GREY {
            cell.modifier |= Modifier::DIM;
        }
    }
}
