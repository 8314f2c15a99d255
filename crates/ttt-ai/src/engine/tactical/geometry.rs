//! How the squares of a board lie along its rows, columns and diagonals.
//!
//! The tactical search treats all three alike, and calls each of them a *row*.

use std::sync::Arc;

use ttt_core::{Rules, Square, SquareSet};

use super::{
    pattern::{PatternTable, SquarePattern},
    shape::{LONGEST_ROW, ShapeTable},
};

/// The number of rows, columns and diagonals on the largest board.
pub(super) const MAX_ROWS: usize = 6 * LONGEST_ROW - 2;

const DIRECTIONS: [Axis; 4] = [
    Axis { across: 1, down: 0 },
    Axis { across: 0, down: 1 },
    Axis { across: 1, down: 1 },
    Axis { across: 1, down: -1 },
];

/// The tables that all the positions under one set of rules share.
pub(super) struct Geometry {
    pub(super) rows: Vec<Lane>,
    /// Where each square lies in each of the four directions.
    pub(super) places: [[Spot; 4]; Square::INDICES],
    /// For each square, the squares that share a line with it.
    in_line: [SquareSet; Square::INDICES],
    pub(super) shapes: ShapeTable,
    pub(super) patterns: Arc<PatternTable>,
}

/// A row, a column or a diagonal, from one edge of the board to the other.
pub(super) struct Lane {
    pub(super) squares: [RowSquare; LONGEST_ROW],
    /// A bit for each place that is past the end of this row.
    pub(super) off_board: u16,
    /// An index into [`DIRECTIONS`].
    pub(super) direction: usize,
}

/// A square of a row, in both of the forms that a move needs, so that neither has to be computed.
#[derive(Clone, Copy)]
pub(super) struct RowSquare {
    pub(super) square: Square,
    pub(super) as_set: SquareSet,
}

/// Where a square lies in one direction.
#[derive(Clone, Copy, Default)]
pub(super) struct Spot {
    /// An index into [`Geometry::rows`].
    pub(super) row: u8,
    /// The square's bit in that row.
    pub(super) bit: u16,
}

/// One step along a row, in columns and in rows of the board.
#[derive(Clone, Copy)]
struct Axis {
    across: i8,
    down: i8,
}

impl Axis {
    fn reversed(self) -> Self {
        Self { across: -self.across, down: -self.down }
    }

    /// The next square in this direction, unless that is off the board.
    fn step(self, from: Square, rules: Rules) -> Option<Square> {
        let column = from.column().checked_add_signed(self.across)?;
        let row = from.row().checked_add_signed(self.down)?;
        Square::new(column, row).filter(|&next| rules.squares().contains(next))
    }
}

impl Geometry {
    pub(super) fn new(rules: Rules, patterns: Arc<PatternTable>) -> Self {
        let mut geometry = Self {
            rows: Vec::new(),
            places: [[Spot::default(); 4]; Square::INDICES],
            in_line: [SquareSet::EMPTY; Square::INDICES],
            shapes: ShapeTable::new(rules.line()),
            patterns,
        };
        for (index, direction) in DIRECTIONS.into_iter().enumerate() {
            for square in rules.squares() {
                if direction.reversed().step(square, rules).is_none() {
                    geometry.add_row(square, index, rules);
                }
            }
        }
        for line in rules.lines() {
            for square in line {
                geometry.in_line[square.index()] |= line;
            }
        }
        geometry
    }

    /// Adds the row that begins at `start` and runs in this direction.
    fn add_row(&mut self, start: Square, direction: usize, rules: Rules) {
        let index = u8::try_from(self.rows.len()).expect("there are few rows");
        let unused = RowSquare { square: start, as_set: SquareSet::EMPTY };
        let mut row =
            Lane { squares: [unused; LONGEST_ROW], off_board: (1 << LONGEST_ROW) - 1, direction };
        let squares =
            std::iter::successors(Some(start), |&square| DIRECTIONS[direction].step(square, rules));
        for (at, square) in squares.enumerate() {
            row.squares[at] = RowSquare { square, as_set: square.into() };
            row.off_board ^= 1 << at;
            self.places[square.index()][direction] = Spot { row: index, bit: 1 << at };
        }
        self.rows.push(row);
    }

    /// The pattern with this code.
    #[inline]
    pub(super) fn pattern(&self, code: u16) -> &SquarePattern {
        &self.patterns.patterns[usize::from(code)]
    }

    /// The squares that share a line with this one.
    #[inline]
    pub(super) fn in_line_with(&self, square: Square) -> SquareSet {
        self.in_line[square.index()]
    }
}
