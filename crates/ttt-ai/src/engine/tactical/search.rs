//! Principal variation search: an alpha-beta search that looks deep at promising moves and only
//! briefly at the others.
//!
//! Its scores are estimates, even those that say that a game is won. They are only used to pick
//! moves.
//!
//! Throughout, `ply` says which position is meant, by its distance from the root. `depth` says how
//! much further to search, in the fractions of a ply that [`ONE_PLY`] defines, and `plies` is the
//! same in whole plies.

use std::{cmp::Reverse, sync::Arc};

use ttt_core::{MnkBoard, Rules, Square, SquareSet};

use super::{
    board::PatternBoard,
    geometry::Geometry,
    history::History,
    pattern::{PatternTable, Threat},
};
use crate::engine::points::{WINNING, Window};
use crate::engine::score_table::{Entry, ScoreTable};
use crate::{Budget, budget::Exhausted};

/// The depth that an ordinary move uses up. Depth is counted in fractions of a ply so that an
/// answer to a threat, which is hardly a choice, can use less.
pub(super) const ONE_PLY: i32 = 4;

// Each of the next six values was compared with a neighbouring one in about a thousand quick games
// of self-play, and the neighbour was no stronger.

/// The depth that is used up by blocking a fork.
const BLOCK_DEPTH: i32 = ONE_PLY / 2;
/// How much less deep each further defence against a fork is searched than the one before it.
const DEFENCE_REDUCTION: i32 = ONE_PLY / 2;
/// How far past its depth a search goes on while a fork is threatened.
const QUIESCENCE_DEPTH: i32 = 3 * ONE_PLY;
/// How much the evaluation is assumed to rise in one ply, at most, without a threat.
const FUTILITY_MARGIN: i32 = 70;
/// How much the evaluation is assumed to fall in one ply, at most.
const REVERSE_FUTILITY_MARGIN: i32 = 35;
/// Unless it is defending, the search tries this many moves in a position, and one more for each
/// ply that is left.
const BASE_MOVE_COUNT: i32 = 6;

/// The most that a defence is reduced. This is a choice, so that late defences are not ignored.
const MAX_DEFENCE_REDUCTION: i32 = 3 * DEFENCE_REDUCTION;
/// With about this many plies left, or fewer, the search skips quiet moves that can't catch up and
/// fours that lead nowhere. Skipping those fours at greater depths was no stronger.
const PRUNING_PLIES: i32 = 4;
/// What it costs the budget to make a move. This sets the size of a unit of work, and the solver's
/// costs are matched to it.
const MOVE_WORK: usize = 70;
/// The table has two to the power of this many slots, about one for each position that a move searches.
const TABLE_BITS: u32 = 19;

/// The search for one set of rules, with everything that it keeps from one position to the next.
pub(super) struct AlphaBeta {
    pub(super) geometry: Geometry,
    /// The position at each ply from the root.
    pub(super) boards: Vec<PatternBoard>,
    /// The moves that are still to be tried. Each ply stacks its moves on those of the ply before.
    pending: Vec<PendingMove>,
    table: ScoreTable<Square>,
    history: History,
}

struct PendingMove {
    square: Square,
    priority: i32,
}

/// The score of a position, and the move that gets it if the search has found one.
struct ScoredMove {
    square: Option<Square>,
    score: i32,
}

impl ScoredMove {
    fn without_move(score: i32) -> Self {
        Self { square: None, score }
    }
}

/// How a move is to be searched.
#[derive(Clone, Copy)]
pub(super) enum Expectation {
    /// It is the first move, and probably the best, so it gets the full search at once.
    Best,
    /// It is probably worse than an earlier move. It gets the full search only if it beats `alpha`
    /// in cheaper ones, of which the first is less deep by `reduction`.
    Worse { reduction: i32 },
}

impl AlphaBeta {
    pub(super) fn new(rules: Rules, patterns: Arc<PatternTable>) -> Self {
        let mut geometry = Geometry::new(rules, patterns);
        let empty = PatternBoard::new(MnkBoard::new(rules), &mut geometry);
        Self {
            geometry,
            boards: vec![empty; rules.area() + 2],
            pending: Vec::new(),
            table: ScoreTable::new(TABLE_BITS),
            history: History::new(),
        }
    }

    pub(super) fn set_root(&mut self, position: MnkBoard) {
        self.boards[0] = PatternBoard::new(position, &mut self.geometry);
        self.pending.clear();
    }

    /// Plays `square` in the position at `ply`, and puts the result at the next ply.
    #[inline]
    pub(super) fn play(
        &mut self,
        ply: usize,
        square: Square,
        budget: &mut Budget<'_>,
    ) -> Result<(), Exhausted> {
        let (before, after) = self.boards.split_at_mut(ply + 1);
        after[0].clone_from(&before[ply]);
        after[0].play(square, &mut self.geometry);
        budget.visit(MOVE_WORK)
    }

    /// The move that an earlier search of this position found best.
    pub(super) fn hash_move(&self, ply: usize) -> Option<Square> {
        let board = &self.boards[ply];
        self.table.get(board.hash)?.best_move.filter(|&square| board.empty.contains(square))
    }

    /// How early a move should be tried.
    #[inline]
    pub(super) fn priority(&self, ply: usize, square: Square) -> i32 {
        let board = &self.boards[ply];
        board.priority(square, &self.geometry) + self.history.priority(board.turn(), square)
    }

    /// The score of the position at `ply` if it lies inside the window, and otherwise a bound on it
    /// that lies outside.
    pub(super) fn search(
        &mut self,
        ply: usize,
        depth: i32,
        window: Window,
        budget: &mut Budget<'_>,
    ) -> Result<i32, Exhausted> {
        let board = &self.boards[ply];
        if board.mover().can_make(Threat::Five) {
            return Ok(board.win_in(1));
        }
        let threats = board.other().exactly(Threat::Five);
        if let Some(block) = threats.first() {
            if threats != block.into() {
                return Ok(-board.win_in(2));
            }
            // The block is forced, so it uses up no depth.
            self.play(ply, block, budget)?;
            return Ok(-self.search(ply + 1, depth, window.for_opponent(), budget)?);
        }
        if board.mover().can_make(Threat::Fork) {
            return Ok(board.win_in(3));
        }
        if board.empty.is_empty() {
            return Ok(0);
        }
        // Mate distance pruning: no win that is left can be quicker than this.
        if window.alpha >= board.win_in(5) {
            return Ok(board.win_in(5));
        }

        // At the horizon only a win by force could beat the evaluation, so the table is consulted
        // only if such a win is possible and would matter. That saves most cache misses.
        if depth <= 0 && !board.other().can_make(Threat::Fork) {
            let evaluation = board.evaluate(&self.geometry);
            let is_quiet = !board.mover().can_make(Threat::StrongFour)
                && !board.mover().can_make(Threat::DoubleThree);
            if is_quiet || evaluation >= window.beta {
                return Ok(evaluation);
            }
        }

        let hash = board.hash;
        let known = self.table.get(hash);
        if let Some(score) = known.and_then(|known| known.usable_score(depth, window)) {
            return Ok(score);
        }
        let mut win = self.win_by_double_three(ply);
        // If the position is in the table, then its fours have been tried before.
        if win.is_none() && known.is_none() {
            win = self.win_by_fours(ply, board.empty, budget)?;
        }
        let best = match win {
            Some(win) => win,
            None => self.search_moves(ply, depth, window, budget)?,
        };
        let best_move = best.square.or(known.and_then(|known| known.best_move));
        self.table.put(hash, Entry::new(best_move, best.score, depth, window));
        Ok(best.score)
    }

    /// A double three wins if the opponent has no four with which to interrupt it.
    fn win_by_double_three(&self, ply: usize) -> Option<ScoredMove> {
        let board = &self.boards[ply];
        let square = board.mover().exactly(Threat::DoubleThree).first()?;
        let is_unstoppable = board.other().at_least(Threat::Four).is_empty();
        is_unstoppable.then(|| ScoredMove { square: Some(square), score: board.win_in(5) })
    }

    /// Looks for a win by a series of fours, each of which forces the reply. To keep that cheap, a
    /// four that is not itself a forced block must be on one of the squares in `near`.
    fn win_by_fours(
        &mut self,
        ply: usize,
        near: SquareSet,
        budget: &mut Budget<'_>,
    ) -> Result<Option<ScoredMove>, Exhausted> {
        let board = &self.boards[ply];
        let mover = board.mover();
        let threats = board.other().exactly(Threat::Five);
        let allowed = match threats.len() {
            0 => board.empty,
            1 => threats,
            _ => return Ok(None),
        };
        if let Some(fork) = (mover.exactly(Threat::Fork) & allowed).first() {
            return Ok(Some(ScoredMove { square: Some(fork), score: board.win_in(3) }));
        }
        let fours = if threats.is_empty() {
            mover.exactly(Threat::StrongFour) & near
        } else {
            mover.at_least(Threat::Four) & threats
        };
        for square in fours {
            self.play(ply, square, budget)?;
            let blocks = self.boards[ply + 1].other().exactly(Threat::Five);
            self.play(ply + 1, blocks.first().expect("a four makes a threat"), budget)?;
            let in_line = self.geometry.in_line_with(square);
            let near = if threats.is_empty() { in_line } else { near | in_line };
            if let Some(win) = self.win_by_fours(ply + 2, near, budget)? {
                return Ok(Some(ScoredMove { square: Some(square), score: win.score }));
            }
        }
        Ok(None)
    }

    /// Searches the moves of a position that has no quick win, the most promising first.
    fn search_moves(
        &mut self,
        ply: usize,
        depth: i32,
        window: Window,
        budget: &mut Budget<'_>,
    ) -> Result<ScoredMove, Exhausted> {
        let board = &self.boards[ply];
        let defences = board.fork_defences(&self.geometry);
        let is_defending = defences.is_some();
        let evaluation = board.evaluate(&self.geometry);
        let horizon = if is_defending { -QUIESCENCE_DEPTH } else { 0 };
        if depth <= horizon {
            return Ok(ScoredMove::without_move(evaluation));
        }

        let plies = (depth + ONE_PLY - 1) / ONE_PLY;
        let mut squares = defences.unwrap_or(board.empty);
        // If there is no defence against a fork, the game is lost in four plies.
        let mut best = ScoredMove::without_move(-board.win_in(4));
        if !is_defending && window.is_null() && window.beta.abs() < WINNING {
            // Reverse futility pruning: the player is too far ahead to be caught.
            if evaluation - REVERSE_FUTILITY_MARGIN * plies >= window.beta {
                return Ok(ScoredMove::without_move(evaluation));
            }
            // Futility pruning: the player is too far behind to catch up without a threat.
            let best_quiet_score = evaluation + FUTILITY_MARGIN * plies;
            if best_quiet_score <= window.alpha && plies <= PRUNING_PLIES {
                squares = board.mover().at_least(Threat::OpenThree);
                best.score = best_quiet_score;
            }
        }

        let hash_move = self.hash_move(ply);
        let first_pending = self.push_moves(ply, squares, hash_move);
        budget.spend(squares.len())?;
        for tried in 0_i32.. {
            let Some(square) = self.pop_best_move(first_pending) else { break };
            let board = &self.boards[ply];
            let threat = board.mover().threat_at(square, &self.geometry);
            let is_block =
                is_defending && board.other().threat_at(square, &self.geometry) >= Threat::Four;
            let is_idle_four = threat == Threat::Four && !is_block && Some(square) != hash_move;
            // As long as every move so far loses, no move is skipped.
            if best.score > -WINNING {
                if !is_defending && tried >= BASE_MOVE_COUNT + plies {
                    break;
                }
                if is_idle_four && plies < PRUNING_PLIES {
                    continue;
                }
            }
            let cost = if is_defending && threat < Threat::Four { BLOCK_DEPTH } else { ONE_PLY };
            let expectation = match threat {
                _ if tried == 0 => Expectation::Best,
                _ if is_defending => Expectation::Worse {
                    reduction: (tried * DEFENCE_REDUCTION).min(MAX_DEFENCE_REDUCTION),
                },
                Threat::None => Expectation::Worse { reduction: late_move_reduction(tried, plies) },
                _ => Expectation::Worse { reduction: late_move_reduction(tried, plies) / 2 },
            };
            self.play(ply, square, budget)?;
            let raised = window.raised_to(best.score);
            let score = self.score_last_move(ply + 1, depth - cost, expectation, raised, budget)?;
            if score > best.score {
                best = ScoredMove { square: Some(square), score };
            }
            let is_cutoff = score >= window.beta;
            self.history.record(self.boards[ply].turn(), square, plies, is_cutoff);
            if is_cutoff || score >= WINNING {
                break;
            }
        }
        self.pending.truncate(first_pending);
        Ok(best)
    }

    /// Adds these moves to the pending ones, and returns the index of the first that it added.
    #[inline]
    fn push_moves(&mut self, ply: usize, squares: SquareSet, hash_move: Option<Square>) -> usize {
        let first = self.pending.len();
        for square in squares {
            let priority =
                if Some(square) == hash_move { i32::MAX } else { self.priority(ply, square) };
            self.pending.push(PendingMove { square, priority });
        }
        first
    }

    /// Removes and returns the pending move with the highest priority, from index `first` on.
    #[inline]
    fn pop_best_move(&mut self, first: usize) -> Option<Square> {
        let best =
            (first..self.pending.len()).min_by_key(|&at| Reverse(self.pending[at].priority))?;
        Some(self.pending.swap_remove(best).square)
    }

    /// The score of the move that led to the position at `ply`. Both the score and the window are
    /// from the point of view of the player who made that move.
    pub(super) fn score_last_move(
        &mut self,
        ply: usize,
        depth: i32,
        expectation: Expectation,
        window: Window,
        budget: &mut Budget<'_>,
    ) -> Result<i32, Exhausted> {
        if let Expectation::Worse { reduction } = expectation {
            let null_window = window.to_null().for_opponent();
            if reduction > 0 {
                let score = -self.search(ply, depth - reduction, null_window, budget)?;
                if score <= window.alpha {
                    return Ok(score);
                }
            }
            // If the window is null already, this search would be the same as the full one.
            if !window.is_null() {
                let score = -self.search(ply, depth, null_window, budget)?;
                if score <= window.alpha {
                    return Ok(score);
                }
            }
        }
        Ok(-self.search(ply, depth, window.for_opponent(), budget)?)
    }
}

/// How much less deep a move is searched when `tried` others have come before it. In self-play
/// the factor of 3/2 did better than 1, and no worse than 9/4.
pub(super) fn late_move_reduction(tried: i32, plies: i32) -> i32 {
    ((tried + 1).ilog2() * (plies.max(0) + 1).ilog2() * 3 / 2).cast_signed()
}
