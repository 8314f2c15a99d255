//! How someone else's numbers stand for squares.

use std::fmt;

use ttt_core::{Rules, Square};

use super::{
    SquareError,
    rules::{ULTIMATE_SIZE, size_of},
    spelling::{Form, Spelling},
    square::Written,
};

/// A spelling of squares in numbers that the user can ask for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Style {
    /// One number in reading order, from 1.
    #[default]
    From1,
    /// One number in reading order, from 0.
    From0,
    /// The keys of a number pad, where 7 is the top left.
    Numpad,
    /// The row and then the column, from 0.
    RowCol0,
    /// The row and then the column, from 1.
    RowCol1,
    /// The column and then the row, from 0.
    ColRow0,
    /// The column and then the row, from 1.
    ColRow1,
    /// In Ultimate, the small board and then its cell, from 1.
    BoardCell,
}

/// Each style, the likeliest first, with its name and its spelling.
const STYLES: [(Style, &str, Spelling); 8] = [
    (Style::From1, "from-1", Spelling::new(Form::Number, 1)),
    (Style::From0, "from-0", Spelling::new(Form::Number, 0)),
    (Style::Numpad, "numpad", Spelling::new(Form::Numpad, 1)),
    (Style::RowCol0, "row-col-0", Spelling::new(Form::Pair, 0)),
    (Style::RowCol1, "row-col-1", Spelling::new(Form::Pair, 1)),
    (Style::ColRow0, "col-row-0", Spelling::new(Form::Pair, 0).transposed()),
    (Style::ColRow1, "col-row-1", Spelling::new(Form::Pair, 1).transposed()),
    (Style::BoardCell, "board-cell", Spelling::new(Form::BoardCell, 1)),
];

impl Style {
    /// Every style, the likeliest first.
    pub fn all() -> impl Iterator<Item = Self> {
        STYLES.into_iter().map(|(style, ..)| style)
    }

    /// Its name.
    pub const fn name(self) -> &'static str {
        STYLES[self as usize].1
    }

    /// How it spells each square.
    pub const fn spelling(self) -> Spelling {
        STYLES[self as usize].2
    }

    /// Whether it takes two numbers to give a square.
    pub const fn is_pair(self) -> bool {
        matches!(self.spelling().form(), Form::Pair | Form::BoardCell)
    }

    /// Whether it can number the squares of this board.
    pub fn fits(self, rules: Rules) -> bool {
        match self {
            Self::Numpad => rules.is_3x3(),
            Self::BoardCell => size_of(rules) == ULTIMATE_SIZE,
            _ => true,
        }
    }

    /// Reads the text of a square. Our own names are read in every style.
    pub fn read(self, text: &str, rules: Rules) -> Result<Square, SquareError> {
        self.square(Written::parse(text)?, rules)
    }

    /// Finds the square that is meant by a name, or by numbers in this style.
    pub fn square(self, written: Written, rules: Rules) -> Result<Square, SquareError> {
        self.spelling_of(written, rules)?.read(written, rules).ok_or(SquareError::OffBoard)
    }

    /// The spelling that this style reads `written` by.
    pub fn spelling_of(self, written: Written, rules: Rules) -> Result<Spelling, SquareError> {
        match written {
            Written::Name { .. } => Ok(Spelling::NAMES),
            _ if self == Self::Numpad && !self.fits(rules) => Err(SquareError::Numpad),
            _ if !self.fits(rules) => Err(SquareError::BoardCell),
            Written::Number(11..) if self == Self::BoardCell => Ok(self.spelling()),
            Written::Number(_) if self.is_pair() => Err(SquareError::Single),
            Written::Pair(..) if !self.is_pair() => Err(SquareError::Pair),
            _ => Ok(self.spelling()),
        }
    }
}

impl fmt::Display for Style {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
