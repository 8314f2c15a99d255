//! Move ordering: an estimate of how good each square is, for use when nothing is proved.

use ttt_core::{Position, Square, SquareSet};

use crate::score::best_by;

/// Extending one's own line counts a little more than blocking an equal one. Both weights are
/// choices.
const EXTEND_WEIGHT: i64 = 4;
const BLOCK_WEIGHT: i64 = 3;

/// How much each square would add to the mover's open lines and take from the opponent's.
pub(super) struct MoveOrder([i64; Square::INDICES]);

impl MoveOrder {
    pub(super) fn of(position: impl Position) -> Self {
        let mine = position.marks(position.turn());
        let theirs = position.marks(position.turn().opponent());
        // In misère both extending and blocking do harm.
        let sign = if position.rules().is_misere() { -1 } else { 1 };
        let mut weights = [0; Square::INDICES];
        for line in position.rules().lines() {
            let weight = EXTEND_WEIGHT * line_weight(line, mine, theirs)
                + BLOCK_WEIGHT * line_weight(line, theirs, mine);
            for square in line {
                weights[square.index()] += sign * weight;
            }
        }
        Self(weights)
    }

    /// The most promising of these squares.
    pub(super) fn best(&self, squares: SquareSet) -> SquareSet {
        best_by(squares, |square| self.0[square.index()])
    }

    /// Those of these squares that are within a tenth of the most promising.
    pub(super) fn near_best(&self, squares: SquareSet) -> SquareSet {
        let most = squares.iter().map(|square| self.0[square.index()]).max().unwrap_or(0);
        squares.iter().filter(|square| self.0[square.index()] >= most - most.abs() / 10).collect()
    }
}

/// What a line is worth to the player who has the marks in `own`. Each of those marks on the line
/// doubles its weight, and any mark of the opponent's makes it worthless.
fn line_weight(line: SquareSet, own: SquareSet, other: SquareSet) -> i64 {
    if line.is_disjoint(other) { 1 << (line & own).len() } else { 0 }
}
