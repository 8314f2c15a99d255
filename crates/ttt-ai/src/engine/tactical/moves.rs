//! The moves that the search has yet to try, and their order.

use multiversion::multiversion;
use ttt_core::{Square, SquareSet};

use super::evaluator::{Evaluator, RANK_PER_LOGIT};

const PLACE_MASK: i32 = 0xff;
const TRIED: i32 = i32::MIN;

/// The moves of one position.
#[derive(Clone, Default)]
pub(super) struct MoveList {
    /// Each move, with the rank that the network gives it.
    moves: Vec<(Square, i32)>,
    best_rank: i32,
    /// How early each move should be tried. The lowest byte is its place in the list.
    priorities: Vec<i32>,
}

impl MoveList {
    /// The untried move with the highest priority, and its [`gap`].
    #[inline]
    pub(super) fn pop_best(&mut self) -> Option<(Square, i32)> {
        let best = Some(highest(&self.priorities)).filter(|&best| best != TRIED)?;
        let place = (best & PLACE_MASK).cast_unsigned() as usize;
        self.priorities[place] = TRIED;
        let (square, rank) = self.moves[place];
        Some((square, gap(self.best_rank - rank)))
    }
}

/// The gap of a move that is ranked this far below the best, in tenths of a logit.
pub(super) const fn gap(distance: i32) -> i32 {
    distance / (RANK_PER_LOGIT as i32 / 10)
}

/// Fills the list with some live squares of the position that was evaluated last. `priority` is given
/// each square and its rank.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2"))]
pub(super) fn fill<F: Fn(Square, i32) -> i32>(
    list: &mut MoveList,
    evaluator: &Evaluator,
    squares: SquareSet,
    priority: F,
) {
    let rank_of = evaluator.ranks();
    list.moves.clear();
    list.priorities.clear();
    list.best_rank = i32::MIN;
    for (square, place) in squares.iter().zip(0..) {
        let rank = rank_of(square);
        list.best_rank = list.best_rank.max(rank);
        list.priorities.push(priority(square, rank) & !PLACE_MASK | place);
        list.moves.push((square, rank));
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn highest(priorities: &[i32]) -> i32 {
    priorities.iter().fold(TRIED, |highest, &priority| highest.max(priority))
}
