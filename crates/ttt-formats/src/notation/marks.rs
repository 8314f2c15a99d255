//! The marks that were read from a text.

use ttt_core::{Mark, Square, SquareSet};

use super::grid::Axes;

/// A width and a height.
pub type Size = (u8, u8);

/// The marks on a board, before it is known whether a game can reach them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Marks {
    pub size: Size,
    pub x: SquareSet,
    pub o: SquareSet,
}

impl Marks {
    pub fn to_text(self) -> String {
        let rows = (0..self.size.1).map(|row| {
            let squares = (0..self.size.0).filter_map(|column| Square::new(column, row));
            squares
                .map(|square| {
                    if self.x.contains(square) {
                        'X'
                    } else if self.o.contains(square) {
                        'O'
                    } else {
                        '.'
                    }
                })
                .collect::<String>()
        });
        rows.collect::<Vec<_>>().join("/")
    }

    #[inline]
    pub fn add(&mut self, mark: Mark, square: Square) {
        *(if mark == Mark::X { &mut self.x } else { &mut self.o }) |= square.into();
    }

    /// Mirrors and transposes the marks, so that they are on the squares that the drawing's labels
    /// name.
    pub fn turned(self, axes: Axes) -> Self {
        let (width, height) = self.size;
        let moved = |square: Square| {
            let across =
                if axes.is_leftward { width - 1 - square.column() } else { square.column() };
            let down = if axes.is_upward { height - 1 - square.row() } else { square.row() };
            if axes.is_flipped { Square::new(down, across) } else { Square::new(across, down) }
        };
        let [x, o] = [self.x, self.o].map(|marks| marks.iter().filter_map(moved).collect());
        Self { size: if axes.is_flipped { (height, width) } else { self.size }, x, o }
    }
}
