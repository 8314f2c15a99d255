//! The engine for Ultimate: an alpha-beta [`search`] with a [`network`] that it taught itself.

mod answers;
pub mod network;
mod search;

use ttt_core::{Square, SquareSet, UltimateBoard};

pub use self::search::UltimateEngine;
use self::{
    network::{POINTS_PER_LOGIT, TRAINED},
    search::{CellMove, TO_THE_END},
};
use super::{
    packing::bits,
    points::{WINNING, Window},
};
use crate::{Advice, Budget, Chance, Value};

/// The transposition table has two to the power of this many entries, and takes 16 MiB.
const TABLE_BITS: u32 = 20;
/// With this many empty cells on the open boards, or fewer, we try to see every game to its end.
const SOLVABLE_CELLS: i32 = 22;
/// From this depth on, an iteration first assumes that the score stays within this many points.
const ASPIRATION_DEPTH: i32 = 5;
const ASPIRATION_MARGIN: i32 = 24;

impl Default for UltimateEngine<'static> {
    /// The engine with the trained weights.
    fn default() -> Self {
        Self::new(&TRAINED, TABLE_BITS)
    }
}

impl UltimateEngine<'_> {
    /// Searches ever deeper, until the value is proved or the budget runs out. Beside its advice, it
    /// gives the points for the player to move.
    ///
    /// # Panics
    ///
    /// The game is over.
    pub fn deepen(&mut self, position: UltimateBoard, budget: &mut Budget<'_>) -> (Advice, i32) {
        self.set_root(position);
        let open_boards = bits(!position.closed_boards() & 0o777);
        let cells: i32 =
            open_boards.map(|board| position.empty_cells(board).count_ones().cast_signed()).sum();
        // The first iteration is so cheap that even a budget that has run out gets it.
        let mut points = self.search(0, 1, Window::FULL, &mut Budget::unlimited()).unwrap_or(0);
        let mut value = None;
        for depth in 2.. {
            if points.abs() >= WINNING {
                value = Some(if points > 0 { Value::Win } else { Value::Loss });
                break;
            }
            let is_last = depth > cells || cells <= SOLVABLE_CELLS && 2 * depth > cells;
            let best = self.best;
            let depth = if is_last { TO_THE_END } else { depth };
            let Some(score) = self.iterate(depth, points, budget) else { break };
            // In a lost game, the last move that was not seen to lose is the hardest to beat.
            if score <= -WINNING {
                self.best = best;
            }
            points = score;
            if is_last && score == 0 {
                value = Some(Value::Draw);
                break;
            }
        }
        let cell = self.best.expect("the game is not over");
        let choices = UltimateBoard::squares(usize::from(cell / 9), 1 << (cell % 9));
        let chance = Chance::from_logit(f64::from(points) / f64::from(POINTS_PER_LOGIT));
        let estimate = Advice { choices, score: None, chance };
        (value.map_or(estimate, |value| Advice::proved(choices, value)), points)
    }

    fn iterate(&mut self, depth: i32, expected: i32, budget: &mut Budget<'_>) -> Option<i32> {
        if depth == TO_THE_END {
            return self.search(0, depth, Window { alpha: -1, beta: 1 }, budget).ok();
        }
        let mut margin = ASPIRATION_MARGIN;
        loop {
            let narrow = Window { alpha: expected - margin, beta: expected + margin };
            let window =
                if depth >= ASPIRATION_DEPTH && margin < 1000 { narrow } else { Window::FULL };
            let score = self.search(0, depth, window, budget).ok()?;
            if window.alpha < score && score < window.beta {
                return Some(score);
            }
            margin *= 3;
        }
    }

    /// The score of each of these legal moves, by a search that is this many plies deep.
    fn score_moves(
        &mut self,
        position: UltimateBoard,
        moves: SquareSet,
        depth: i32,
        budget: &mut Budget<'_>,
    ) -> Option<Vec<(Square, i32)>> {
        self.set_root(position);
        let scored = moves.iter().map(|square| {
            let (board, cell) = UltimateBoard::place_of(square)?;
            self.play(0, CellMove::try_from(9 * board + cell).ok()?, budget).ok()?;
            Some((square, -self.search(1, depth - 1, Window::FULL, budget).ok()?))
        });
        scored.collect()
    }
}
