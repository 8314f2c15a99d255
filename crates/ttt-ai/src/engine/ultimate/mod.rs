//! The engine for Ultimate: an alpha-beta [`search`] with a [`network`] that it taught itself.

mod answers;
pub mod network;
mod search;

use ttt_core::{Square, SquareSet, UltimateBoard};

use self::{
    network::{Network, TRAINED, bits},
    search::{CellMove, NetworkSearch, TO_THE_END},
};
use super::points::{WINNING, Window};
use crate::{Budget, Value};

/// The transposition table has two to the power of this many entries, and takes 16 MiB.
const TABLE_BITS: u32 = 20;
/// With this many empty cells on the open boards, or fewer, we try to see every game to its end.
const SOLVABLE_CELLS: i32 = 22;
/// From this depth on, an iteration first assumes that the score stays within this many points.
const ASPIRATION_DEPTH: i32 = 5;
const ASPIRATION_MARGIN: i32 = 24;

/// The search for Ultimate. What it learns from one position helps it with the next.
pub struct UltimateEngine<'a>(NetworkSearch<'a>);

/// What a search made of a position.
#[derive(Clone, Copy, Debug)]
pub struct Appraisal {
    /// The best move.
    pub square: Square,
    /// The score for the player to move.
    pub points: i32,
    /// The value, if it is proved.
    pub value: Option<Value>,
}

impl std::fmt::Debug for UltimateEngine<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("UltimateEngine").finish_non_exhaustive()
    }
}

impl Default for UltimateEngine<'static> {
    /// The engine with the trained weights.
    fn default() -> Self {
        Self::new(&TRAINED, TABLE_BITS)
    }
}

impl<'a> UltimateEngine<'a> {
    /// An engine with these weights, and a table with two to the power of `table_bits` entries.
    pub fn new(network: &'a Network, table_bits: u32) -> Self {
        Self(NetworkSearch::new(network, table_bits))
    }

    /// Searches ever deeper, until the value is proved or the budget runs out.
    ///
    /// # Panics
    ///
    /// The game is over.
    pub fn deepen(&mut self, position: UltimateBoard, budget: &mut Budget<'_>) -> Appraisal {
        self.0.set_root(position);
        let open_boards = bits(!position.closed_boards() & 0o777);
        let cells: i32 =
            open_boards.map(|board| position.empty_cells(board).count_ones().cast_signed()).sum();
        // The first iteration is so cheap that even a budget that has run out gets it.
        let mut points = self.0.search(0, 1, Window::FULL, &mut Budget::unlimited()).unwrap_or(0);
        let mut value = None;
        for depth in 2.. {
            if points.abs() >= WINNING {
                value = Some(if points > 0 { Value::Win } else { Value::Loss });
                break;
            }
            let is_last = depth > cells || cells <= SOLVABLE_CELLS && 2 * depth > cells;
            let best = self.0.best;
            let Some(score) =
                self.iterate(if is_last { TO_THE_END } else { depth }, points, budget)
            else {
                break;
            };
            // In a lost game, the last move that was not seen to lose is the hardest to beat.
            if score <= -WINNING {
                self.0.best = best;
            }
            points = score;
            if is_last && score == 0 {
                value = Some(Value::Draw);
                break;
            }
        }
        Appraisal { square: square_of(self.0.best.expect("the game is not over")), points, value }
    }

    fn iterate(&mut self, depth: i32, expected: i32, budget: &mut Budget<'_>) -> Option<i32> {
        let mut margin = ASPIRATION_MARGIN;
        loop {
            let window = match depth {
                TO_THE_END => {
                    return self.0.search(0, depth, Window { alpha: -1, beta: 1 }, budget).ok();
                }
                ASPIRATION_DEPTH.. if margin < 1000 => {
                    Window { alpha: expected - margin, beta: expected + margin }
                }
                _ => Window::FULL,
            };
            let score = self.0.search(0, depth, window, budget).ok()?;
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
        self.0.set_root(position);
        let scored = moves.iter().map(|square| {
            let (board, cell) = UltimateBoard::place_of(square)?;
            self.0.play(0, CellMove::try_from(9 * board + cell).ok()?, budget).ok()?;
            Some((square, -self.0.search(1, depth - 1, Window::FULL, budget).ok()?))
        });
        scored.collect()
    }
}

fn square_of(cell: CellMove) -> Square {
    UltimateBoard::squares(usize::from(cell / 9), 1 << (cell % 9))
        .first()
        .expect("it is on the grid")
}
