//! The colours. Nothing is shown by colour alone, and the background is always the terminal's own.

use ratatui::style::{Color, Style};
use ttt_ai::Value;
use ttt_core::Mark;

// Mid-tones, which stand out from both white and black. Blue and orange stay apart in the common
// kinds of colour blindness.
const BLUE: u8 = 33;
const ORANGE: u8 = 166;
const GREEN: u8 = 29;
const RED: u8 = 161;
const GREY: u8 = 244;

#[derive(Clone, Copy)]
pub struct Theme {
    pub has_color: bool,
}

impl Theme {
    pub fn mark(self, mark: Mark) -> Style {
        self.color(if mark == Mark::X { BLUE } else { ORANGE }).bold()
    }

    pub fn value(self, value: Value) -> Style {
        match value {
            Value::Win => self.color(GREEN).bold(),
            Value::Draw => Style::new(),
            Value::Loss => self.color(RED),
        }
    }

    /// For what is chosen or recommended.
    pub fn accent(self) -> Style {
        self.color(GREEN).bold()
    }

    pub fn faint(self) -> Style {
        if self.has_color { self.color(GREY) } else { Style::new().dim() }
    }

    fn color(self, index: u8) -> Style {
        if self.has_color { Style::new().fg(Color::Indexed(index)) } else { Style::new() }
    }
}
