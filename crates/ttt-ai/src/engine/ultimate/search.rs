//! Principal variation search for Ultimate.
//!
//! No move is ever left out, only searched less deeply. So a score that says that the game is won
//! or lost is a proof. A draw is proved only by a search of depth [`TO_THE_END`].

use ttt_core::{Mark, Outcome, UltimateBoard};

use super::network::{BOARD_INPUTS, Layer, Network, UNITS, board_inputs, update};
use crate::{
    Budget,
    budget::Result,
    engine::{
        history::History,
        packing::bits,
        points::{INFINITY, WINNING, WON, Window},
        score_table::{Entry, ScoreTable},
        zobrist::mix,
    },
};

/// The depth of a search that follows every game to its end.
pub(super) const TO_THE_END: i32 = 1000;
/// What it costs the budget to make a move and evaluate it.
const MOVE_WORK: usize = 12;
/// How much the evaluation is assumed to fall in one ply at most, and up to which depth.
const REVERSE_FUTILITY_MARGIN: i32 = 56;
const REVERSE_FUTILITY_DEPTH: i32 = 6;
/// The largest size of a move's history score.
const MOST_HISTORY: i32 = 8192;
/// What winning a board adds to a move's priority, and what giving a free choice takes off.
const TACTICAL_PRIORITY: i32 = 6000;

/// A move: nine times its board, plus its cell.
pub(super) type CellMove = u8;

/// A position on the line that is being searched.
#[derive(Clone, Copy)]
struct Frame {
    /// The network's sums for X and for O. Those of the player who has just moved are made only if
    /// the search goes on from here.
    sums: [Layer; 2],
    position: UltimateBoard,
    /// The board that the last move was on.
    board: usize,
    /// The hash of the marks and the closed boards.
    hash: u64,
}

/// The search for Ultimate. What it learns from one position helps it with the next.
#[cfg_attr(feature = "tuning", expect(missing_debug_implementations, reason = "it is large"))]
pub struct UltimateEngine<'a> {
    network: &'a Network,
    frames: Vec<Frame>,
    table: ScoreTable<CellMove>,
    history: History<MOST_HISTORY>,
    /// The best move that has been found at the root.
    pub(super) best: Option<CellMove>,
}

impl<'a> UltimateEngine<'a> {
    /// An engine with these weights, and a table with two to the power of `table_bits` entries.
    pub fn new(network: &'a Network, table_bits: u32) -> Self {
        Self {
            network,
            frames: Vec::new(),
            table: ScoreTable::new(table_bits),
            history: History::EMPTY,
            best: None,
        }
    }

    pub(super) fn set_root(&mut self, position: UltimateBoard) {
        let sums = [Mark::X, Mark::O].map(|player| self.network.sums(&position, player));
        let rules = u64::from(position.rules().is_most_boards());
        let hash = (0..9).fold(rules, |hash, board| hash ^ hash_of_board(&position, board));
        self.frames.resize(82, Frame { sums: [Layer([0; UNITS]); 2], position, board: 0, hash });
        self.frames[0] = Frame { sums, position, board: 0, hash };
        self.best = None;
    }

    /// The score of the position at `ply` if it lies inside the window, and otherwise a bound on it
    /// that lies outside.
    pub(super) fn search(
        &mut self,
        ply: usize,
        depth: i32,
        window: Window,
        budget: &mut Budget<'_>,
    ) -> Result<i32> {
        let position = &self.frames[ply].position;
        if let Some(score) = settled_score(position).filter(|_| ply > 0) {
            return Ok(score);
        }
        let mover = position.turn();
        let destination = position.sent_to().unwrap_or(9) as u64;
        if ply > 0 {
            self.update_sums(ply, mover);
            let Frame { sums, position, board, .. } = &self.frames[ply];
            let evaluation = self.network.evaluate(&sums[mover as usize], position);
            let is_far_ahead = window.is_null()
                && depth < REVERSE_FUTILITY_DEPTH
                && window.beta > -WINNING
                && evaluation - REVERSE_FUTILITY_MARGIN * depth >= window.beta;
            if depth <= 0 || is_far_ahead {
                return Ok(evaluation);
            }
            let Frame { hash, position: earlier, .. } = &self.frames[ply - 1];
            let change = hash_of_board(earlier, *board) ^ hash_of_board(position, *board);
            self.frames[ply].hash = hash ^ change;
        }

        let hash = self.frames[ply].hash ^ mix(2 * destination + mover as u64 + 1);
        let known = self.table.get(hash);
        if ply > 0 {
            if let Some(score) = known.and_then(|known| known.usable_score(depth, window)) {
                return Ok(score);
            }
            self.update_sums(ply, !mover);
        }
        let hash_move = known.and_then(|known| known.best_move);
        let (cell, score) = self.search_moves(ply, depth, window, hash_move, budget)?;
        let best_move = if score > window.alpha { Some(cell) } else { hash_move };
        self.table.put(hash, Entry::new(best_move, score, depth, window));
        Ok(score)
    }

    fn search_moves(
        &mut self,
        ply: usize,
        depth: i32,
        window: Window,
        hash_move: Option<CellMove>,
        budget: &mut Budget<'_>,
    ) -> Result<(CellMove, i32)> {
        let position = self.frames[ply].position;
        let mut moves = [0; 81];
        let moves = self.list_moves(&position, hash_move, &mut moves);
        let is_forced = moves.len() == 1;
        let next_depth = if is_forced || depth == TO_THE_END { depth } else { depth - 1 };
        let mut best = (0, -INFINITY);
        for tried in 0..moves.len() {
            let most_promising =
                (tried..moves.len()).max_by_key(|&index| moves[index]).unwrap_or(tried);
            moves.swap(tried, most_promising);
            let cell = cell_of(moves[tried]);
            self.play(ply, cell, budget)?;

            let reduction = late_move_reduction(tried, depth);
            let search = |cut, window| self.search(ply + 1, next_depth - cut, window, budget);
            let score = window.raised_to(best.1).score_move(tried == 0, reduction, search)?;
            if score > best.1 {
                best = (cell, score);
                if ply == 0 && (score > window.alpha || self.best.is_none()) {
                    self.best = Some(cell);
                }
            }
            if score >= window.beta {
                let bonus = 8 * depth.min(11).pow(2);
                for earlier in moves[..=tried].iter().copied().map(cell_of) {
                    self.history.record(position.turn(), earlier.into(), bonus, earlier == cell);
                }
                break;
            }
        }
        Ok(best)
    }

    /// Makes the position at the next ply.
    #[inline]
    pub(super) fn play(
        &mut self,
        ply: usize,
        cell: CellMove,
        budget: &mut Budget<'_>,
    ) -> Result<()> {
        let board = usize::from(cell / 9);
        let position = self.frames[ply].position.play_cell(board, usize::from(cell % 9));
        self.frames[ply + 1].position = position.expect("only legal moves are listed");
        self.frames[ply + 1].board = board;
        budget.visit(MOVE_WORK)
    }

    #[inline]
    fn update_sums(&mut self, ply: usize, player: Mark) {
        let [earlier, frame] = &mut self.frames[ply - 1..=ply] else {
            unreachable!("that is two frames")
        };
        let board = frame.board;
        let inputs = |frame: &Frame| board_inputs(&frame.position, board, player);
        let inputs = [inputs(earlier), inputs(frame)];
        let rows = &self.network.0[board * BOARD_INPUTS..];
        update(&mut frame.sums[player as usize], &earlier.sums[player as usize], rows, inputs);
    }

    /// Lists each legal move as its priority, with the move in the lowest byte.
    #[inline]
    fn list_moves<'m>(
        &self,
        position: &UltimateBoard,
        hash_move: Option<CellMove>,
        moves: &'m mut [i32; 81],
    ) -> &'m mut [i32] {
        let mover = position.turn();
        let mut count = 0;
        for board in bits(position.playable_boards()) {
            let wins = position.winning_cells(mover, board);
            for cell in bits(position.empty_cells(board)) {
                let index = 9 * board + cell;
                let gain =
                    i32::from(wins >> cell & 1) - i32::from(position.closed_boards() >> cell & 1);
                let priority = match hash_move {
                    Some(first) if usize::from(first) == index => 1 << 20,
                    _ => TACTICAL_PRIORITY * gain + self.history.score(mover, index),
                };
                moves[count] = priority << 8 | i32::from(index.to_le_bytes()[0]);
                count += 1;
            }
        }
        &mut moves[..count]
    }
}

const fn cell_of(listed: i32) -> CellMove {
    listed.to_le_bytes()[0]
}

/// The score of a game that is over, or that the player to move can win at once with a line.
#[inline]
fn settled_score(position: &UltimateBoard) -> Option<i32> {
    let mover = position.turn();
    match position.outcome() {
        Some(Outcome::Won(winner)) => Some(if winner == mover { WON } else { -WON }),
        Some(Outcome::Draw) => Some(0),
        None => {
            let mut boards = bits(position.winning_boards(mover) & position.playable_boards());
            boards.any(|board| position.winning_cells(mover, board) != 0).then_some(WON)
        }
    }
}

#[inline]
fn hash_of_board(position: &UltimateBoard, board: usize) -> u64 {
    mix(board_inputs(position, board, Mark::X) | (board as u64 + 1) << 40)
}

/// How much less deep a move is first searched when `tried` others have come before it.
fn late_move_reduction(tried: usize, depth: i32) -> i32 {
    if tried == 0 || !(3..TO_THE_END).contains(&depth) {
        return 0;
    }
    i32::from(tried >= 2) + i32::from(tried >= 4) + depth / 8
}
