//! Straight runs of squares, found for a whole bitboard at once by shifting it.

use crate::{Square, SquareSet, square::SIDE};

/// One of the four ways that a line can run.
#[derive(Clone, Copy)]
pub(crate) struct Direction {
    /// How far apart the bits of neighbours are.
    stride: u8,
    /// The squares whose next bit is across the edge, and so is no neighbour.
    edge: u128,
}

impl Direction {
    /// The sum of a geometric series: one bit in each row.
    pub(crate) const FIRST_COLUMN: u128 = ((1 << Square::INDICES) - 1) / ((1 << SIDE) - 1);
    const LAST_COLUMN: u128 = Self::FIRST_COLUMN << (SIDE - 1);

    pub(crate) const ALL: [Self; 4] = [
        Self { stride: 1, edge: Self::LAST_COLUMN },
        Self { stride: SIDE, edge: 0 },
        Self { stride: SIDE + 1, edge: Self::LAST_COLUMN },
        Self { stride: SIDE - 1, edge: Self::FIRST_COLUMN },
    ];

    #[inline]
    fn forward(self, set: SquareSet) -> SquareSet {
        SquareSet((set.0 & !self.edge) << self.stride)
    }

    #[inline]
    fn back(self, set: SquareSet) -> SquareSet {
        SquareSet(set.0 >> self.stride & !self.edge)
    }

    /// The `length` squares from `start` on, which must all be on the board.
    pub(crate) fn run(self, start: Square, length: u8) -> SquareSet {
        (0..length).map(|step| Square(start.0 + step * self.stride)).collect()
    }

    /// Where `length` squares of `set` in a row begin.
    #[inline]
    pub(crate) fn run_starts(self, set: SquareSet, length: u8) -> SquareSet {
        (1..length).fold(set, |starts, _| starts & self.back(starts))
    }

    /// The squares that would make `length` in a row with squares of `set`.
    #[inline]
    fn completions(self, set: SquareSet, length: u8) -> SquareSet {
        // Runs grow backwards from their last square: `whole` ones have no gap so far, and
        // `gapped` ones at most one. Walking forwards again finds the gaps.
        let (mut whole, mut gapped) = (set, SquareSet(u128::MAX));
        for _ in 1..length {
            gapped = self.back(gapped) & set | self.back(whole);
            whole = self.back(whole) & set;
        }
        (1..length).fold(gapped, |runs, _| runs | self.forward(runs)) - set
    }
}

/// Whether `set` has `length` squares in a row.
#[inline]
pub(crate) fn has_run(set: SquareSet, length: u8) -> bool {
    let [across, down, falling, rising] = Direction::ALL;
    let starts = |direction: Direction| direction.run_starts(set, length);
    !(starts(across) | starts(down) | starts(falling) | starts(rising)).is_empty()
}

/// The squares, on the board or off it, that would give `set` a run of `length`.
pub(crate) fn completions(set: SquareSet, length: u8) -> SquareSet {
    let [across, down, falling, rising] = Direction::ALL;
    let gaps = |direction: Direction| direction.completions(set, length);
    gaps(across) | gaps(down) | gaps(falling) | gaps(rising)
}
