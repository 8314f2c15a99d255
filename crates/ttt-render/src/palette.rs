//! The colours.

use anstyle::{AnsiColor, Style};
use ttt_core::Mark;

/// The style of the labels and the square numbers, which are not part of the position.
pub(crate) const FAINT: Style = Style::new().dimmed();

/// Whether a note is good or bad news, which chooses its colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Tone {
    /// Green.
    Good,
    /// The terminal's own colour.
    #[default]
    Neutral,
    /// Red.
    Bad,
}

impl Tone {
    pub(crate) fn style(self) -> Style {
        match self {
            Self::Good => AnsiColor::Green.on_default(),
            Self::Neutral => Style::new(),
            Self::Bad => AnsiColor::Red.on_default(),
        }
    }
}

/// The style of a mark. People with the common kinds of colour blindness can tell blue from yellow.
pub(crate) fn mark(mark: Mark) -> Style {
    match mark {
        Mark::X => AnsiColor::BrightBlue.on_default().bold(),
        Mark::O => AnsiColor::Yellow.on_default().bold(),
    }
}
