//! The options for drawing.

use ttt_core::{Rules, Square, variant::VariantPosition};

use crate::Drawing;

/// A way to draw positions. The default is a bare grid with no colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[expect(clippy::struct_excessive_bools, reason = "the options are independent")]
#[must_use]
pub struct Grid {
    pub(crate) numbers: bool,
    pub(crate) labels: bool,
    pub(crate) flipped: bool,
    pub(crate) color: bool,
}

impl Grid {
    /// A bare grid with no colour.
    pub const fn new() -> Self {
        Self { numbers: false, labels: false, flipped: false, color: false }
    }

    /// Shows each empty square's number, on a grid whose lines cross at `+`.
    pub const fn with_numbers(self, numbers: bool) -> Self {
        Self { numbers, ..self }
    }

    /// Draws letters and numbers along the edges.
    pub const fn with_labels(self, labels: bool) -> Self {
        Self { labels, ..self }
    }

    /// Swaps rows and columns, so that the letters run down the side.
    pub const fn with_flip(self, flipped: bool) -> Self {
        Self { flipped, ..self }
    }

    /// Adds ANSI colour, which changes no character of the drawing.
    pub const fn with_color(self, color: bool) -> Self {
        Self { color, ..self }
    }

    /// Whether rows and columns are swapped.
    pub const fn is_flipped(self) -> bool {
        self.flipped
    }

    /// A drawing of `position`, ready to print.
    pub fn draw(self, position: impl Into<VariantPosition>) -> Drawing {
        Drawing::new(self, position.into())
    }

    /// The square with this number, counting from 1 in reading order as the board is drawn.
    ///
    /// ```
    /// use ttt_render::{Grid, ttt_core::{Rules, Square}};
    ///
    /// assert_eq!(Grid::new().square(Rules::CLASSIC, 3), Some(Square::C1));
    /// assert_eq!(Grid::new().with_flip(true).square(Rules::CLASSIC, 3), Some(Square::A3));
    /// ```
    pub fn square(self, rules: Rules, number: usize) -> Option<Square> {
        if !self.flipped {
            return rules.square(number);
        }
        let drawn = Rules::new(rules.height(), rules.width()).ok()?.square(number)?;
        Square::new(drawn.row(), drawn.column())
    }
}
