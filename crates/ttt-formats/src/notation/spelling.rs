//! The ways that people and programs spell squares.
//!
//! [`Spelling::write`] is the only code that knows how a spelling works. To read a square is to
//! find the one that is written that way, so reading and writing can't disagree.

use ttt_core::{Rules, Square};

use super::square::Written;

/// One way to give every square of a board a name, a number or a pair of numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spelling {
    form: Form,
    /// The number that it counts from, which is 0 or 1.
    base: usize,
    /// Whether rows and columns have changed places.
    is_transposed: bool,
}

/// What a spelling looks like, before any transposing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// A letter for the column, and then a number for the row.
    Name,
    /// One number, counted in reading order.
    Number,
    /// The square's place in a text such as `X../.O./...`, where the slashes take up places too.
    NumberWithSlashes,
    /// One number, counted from the bottom row upward, as on a number pad.
    Numpad,
    /// The number of the row, and then the number of the column.
    Pair,
    /// In Ultimate, the number of the small board, and then that of its cell.
    BoardCell,
}

impl Spelling {
    /// Our own names, from `A1` at the top left.
    pub const NAMES: Self = Self::new(Form::Name, 1);

    /// The spelling of this form whose numbers count from `base`.
    pub const fn new(form: Form, base: usize) -> Self {
        Self { form, base, is_transposed: false }
    }

    /// The same spelling, with rows and columns changing places.
    #[must_use]
    pub const fn transposed(self) -> Self {
        Self { is_transposed: !self.is_transposed, ..self }
    }

    /// What it looks like.
    pub const fn form(self) -> Form {
        self.form
    }

    /// The number that it counts from.
    pub const fn base(self) -> usize {
        self.base
    }

    /// Spells a square of the board that `rules` describe.
    pub fn write(self, square: Square, rules: Rules) -> Written {
        let across = [square.column(), rules.width()].map(usize::from);
        let down = [square.row(), rules.height()].map(usize::from);
        let ([column, width], [row, height]) =
            if self.is_transposed { (down, across) } else { (across, down) };
        match self.form {
            Form::Name => Written::Name { letter: column, number: row + self.base },
            Form::Number => Written::Number(row * width + column + self.base),
            Form::NumberWithSlashes => Written::Number(row * (width + 1) + column + self.base),
            Form::Numpad => Written::Number((height - 1 - row) * width + column + self.base),
            Form::Pair => Written::Pair(row + self.base, column + self.base),
            Form::BoardCell => Written::Pair(
                row / 3 * 3 + column / 3 + self.base,
                row % 3 * 3 + column % 3 + self.base,
            ),
        }
    }

    /// Finds the square that is spelled this way, if the board has one.
    pub fn read(self, written: Written, rules: Rules) -> Option<Square> {
        let written = match (self.form, written) {
            (Form::BoardCell, Written::Number(digits)) => Written::Pair(digits / 10, digits % 10),
            _ => written,
        };
        rules.squares().iter().find(|&square| self.write(square, rules) == written)
    }
}
