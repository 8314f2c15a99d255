//! Move ordering: an estimate of how good each square is, by the lines that are still open.

use ttt_core::{Mark, Position, Rules, Square, SquareSet};

use crate::score::best_by;

/// Extending one's own line counts a little more than blocking an equal one. Both weights are
/// choices.
const EXTEND_WEIGHT: i32 = 4;
const BLOCK_WEIGHT: i32 = 3;

/// A weight for each square. The heaviest is the most promising.
#[derive(Clone, Copy)]
pub(super) struct MoveOrder([i32; Square::INDICES]);

impl MoveOrder {
    pub(super) const EVEN: Self = Self([0; Square::INDICES]);

    /// How much each square would add to the mover's open lines and take from the opponent's.
    pub(super) fn of(position: impl Position) -> Self {
        let mine = position.marks(position.turn());
        let theirs = position.marks(position.turn().opponent());
        // In misère both extending and blocking do harm.
        let sign = if position.rules().is_misere() { -1 } else { 1 };
        let mut order = Self::EVEN;
        for line in position.rules().lines() {
            let weight = EXTEND_WEIGHT * line_weight(line, mine, theirs)
                + BLOCK_WEIGHT * line_weight(line, theirs, mine);
            order.add(line, sign * weight);
        }
        order
    }

    #[inline]
    pub(super) fn add(&mut self, squares: SquareSet, weight: i32) {
        for square in squares {
            self.0[square.index()] += weight;
        }
    }

    /// The move that a search should try first.
    pub(super) fn heaviest(&self, squares: SquareSet) -> Option<Square> {
        squares.iter().max_by_key(|square| self.0[square.index()])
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
fn line_weight(line: SquareSet, own: SquareSet, other: SquareSet) -> i32 {
    if line.is_disjoint(other) { 1 << (line & own).len() } else { 0 }
}

/// The empty squares of each of these lines that has none of the marks of `player`'s opponent.
#[inline]
pub(crate) fn open_lines(
    lines: impl IntoIterator<Item = SquareSet>,
    position: impl Position,
    player: Mark,
) -> impl Iterator<Item = SquareSet> {
    let (own, other) = (position.marks(player), position.marks(!player));
    lines.into_iter().filter(move |line| line.is_disjoint(other)).map(move |line| line - own)
}

/// How far a square is from the centre of the board, across and down, in half squares.
pub(super) fn offsets_from_centre(square: Square, rules: Rules) -> [i32; 2] {
    [(square.column(), rules.width()), (square.row(), rules.height())]
        .map(|(at, side)| (2 * at + 1).abs_diff(side).into())
}
