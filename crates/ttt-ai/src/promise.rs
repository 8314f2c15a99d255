//! A guess at how good a square is, for where nothing is proved.

use ttt_core::{Position, Square, SquareSet};

use crate::score::best_by;

/// How much each square would add to the mover's open lines and take from the opponent's.
pub(crate) struct Promise([i64; Square::INDICES]);

impl Promise {
    pub(crate) fn of(position: impl Position) -> Self {
        let (mine, theirs) =
            (position.marks(position.turn()), position.marks(position.turn().opponent()));
        let mut promise = [0; Square::INDICES];
        for line in position.rules().lines() {
            // Each mark doubles a line's weight, and building counts a little more than blocking.
            let weight = |own: SquareSet, other, share: i64| {
                if line.is_disjoint(other) { share << (line & own).len() } else { 0 }
            };
            let total = weight(mine, theirs, 4) + weight(theirs, mine, 3);
            for square in line {
                // In misère both building one's own line and blocking the other's do harm.
                promise[square.index()] +=
                    if position.rules().is_misere() { -total } else { total };
            }
        }
        Self(promise)
    }

    /// The most promising of these squares.
    pub(crate) fn best(&self, squares: SquareSet) -> SquareSet {
        best_by(squares, |square| self.0[square.index()])
    }
}
