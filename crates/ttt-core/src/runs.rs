//! Straight runs of squares, found for a whole bitboard at once by shifting it.

use crate::{Square, SquareSet, square::MAX_SIDE};

/// One of the four ways that a line can run.
#[derive(Clone, Copy)]
pub(crate) struct Direction {
    /// The distance, in bits, from a square to the next one in this direction.
    stride: u8,
    /// The squares from which a step in this direction would wrap round to the other side of the
    /// board.
    edge: u128,
}

impl Direction {
    /// The first square of every row. The division gives the sum of that geometric series of bits.
    pub(crate) const FIRST_COLUMN: u128 = ((1 << Square::INDICES) - 1) / ((1 << MAX_SIDE) - 1);
    const LAST_COLUMN: u128 = Self::FIRST_COLUMN << (MAX_SIDE - 1);

    pub(crate) const ALL: [Self; 4] = [
        Self { stride: 1, edge: Self::LAST_COLUMN },
        Self { stride: MAX_SIDE, edge: 0 },
        Self { stride: MAX_SIDE + 1, edge: Self::LAST_COLUMN },
        Self { stride: MAX_SIDE - 1, edge: Self::FIRST_COLUMN },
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

    /// The squares at which a run of `length` squares of `set` begins.
    #[inline]
    pub(crate) fn run_starts(self, set: SquareSet, length: u8) -> SquareSet {
        (1..length).fold(set, |starts, _| starts & self.back(starts))
    }

    /// The squares that would make `length` in a row with squares of `set`.
    #[inline]
    fn completions(self, set: SquareSet, length: u8) -> SquareSet {
        // Both sets hold the first squares of runs, and each pass makes the runs one square longer.
        // The runs in `whole` lie wholly in `set`, and those in `gapped` lack at most one square.
        // The last step spreads each start along its run, and keeps the squares that are missing.
        let mut whole = set;
        let mut gapped = SquareSet(u128::MAX);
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
