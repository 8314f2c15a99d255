//! Principal variation search: an alpha-beta search that looks deep at promising moves and only
//! briefly at the others.
//!
//! Its scores are estimates, even those that say that a game is won. They are only used to pick
//! moves.
//!
//! Throughout, `ply` says which position is meant, by its distance from the root. `depth` says how
//! much further to search, in the fractions of a ply that [`ONE_PLY`] defines, and `plies` is the
//! same in whole plies.

use multiversion::multiversion;
use ttt_core::{MnkBoard, Rules, Square, SquareSet};

use super::{
    board::WindowBoard,
    evaluator::Evaluator,
    geometry::Geometry,
    moves::{self, MoveList},
    network::Network,
    window::{FIVE, Threat},
};
use crate::{
    Budget,
    budget::Result,
    engine::{
        history::History,
        points::{WINNING, Window},
        score_table::{Entry, ScoreTable},
    },
};

/// The depth that an ordinary move uses up. Depth is counted in fractions of a ply so that an
/// answer to a threat, which is hardly a choice, can use less.
pub(super) const ONE_PLY: i32 = 4;

// The next values were tuned together in self-play, by simultaneous perturbation (SPSA).

/// The depth that is used up by blocking a fork.
const BLOCK_DEPTH: i32 = ONE_PLY / 4;
/// How much less deep each further defence against a fork is searched than the one before it.
const DEFENCE_REDUCTION: i32 = ONE_PLY / 2;
/// How far past its depth a search goes on while a fork is threatened.
const QUIESCENCE_DEPTH: i32 = 3 * ONE_PLY;
/// How much the evaluation is assumed to rise in one ply, at most, without a threat.
const FUTILITY_MARGIN: i32 = 50;
/// How much the evaluation is assumed to fall in one ply, at most.
const REVERSE_FUTILITY_MARGIN: i32 = 27;
/// Unless it is defending, the search tries this many moves in a position, and one more for each
/// ply that is left.
const BASE_MOVE_COUNT: i32 = 6;
/// A move's *gap* is how far it ranks below the best, in tenths of a logit. It is skipped if that is
/// more than the first of these, plus the second for each ply that is left.
pub(super) const WIDEST_GAP: i32 = 15;
pub(super) const GAP_PER_PLY: i32 = 8;
/// The depth that a move loses for a gap of 100.
pub(super) const GAP_REDUCTION: i32 = 20;
/// How much a move is reduced for coming late, in quarters.
const LATE_REDUCTION: i32 = 5;

/// The most that a defence is reduced. This is a choice, so that late defences are not ignored.
const MAX_DEFENCE_REDUCTION: i32 = 3 * DEFENCE_REDUCTION;
/// With about this many plies left, or fewer, the search skips quiet moves that can't catch up and
/// fours that lead nowhere. Skipping those fours at greater depths was no stronger.
const PRUNING_PLIES: i32 = 4;
/// The limit of a history score, which only sets the scale, and what the score is multiplied by to be
/// added to the rank of a move.
const MAX_HISTORY: i32 = 1 << 12;
const HISTORY_WEIGHT: i32 = 6;
// These are estimates of what each step costs the budget.
/// Making a move with five in a row, and with any other length for each mark of a line.
const MOVE_WORK: usize = 25;
const OTHER_MOVE_WORK: usize = 60;
/// Evaluating a position. Every two live squares cost one more.
const EVALUATION_WORK: usize = 15;

/// The search for one set of rules, with everything that it keeps from one position to the next.
pub(super) struct AlphaBeta<'a> {
    pub(super) geometry: Geometry,
    pub(super) evaluator: Evaluator<'a>,
    empty_board: Box<WindowBoard>,
    /// The position at each ply from the root.
    pub(super) boards: Vec<WindowBoard>,
    /// The moves that are left at each ply.
    moves: Vec<MoveList>,
    history: History<MAX_HISTORY>,
    table: ScoreTable<Square>,
    move_work: usize,
}

/// The score of a position, and the move that gets it if the search has found one.
struct ScoredMove {
    square: Option<Square>,
    score: i32,
}

impl<'a> AlphaBeta<'a> {
    /// The table has two to the power of `table_bits` slots.
    pub(super) fn new(rules: Rules, network: &'a Network, table_bits: u32) -> Self {
        let (geometry, line) = (Geometry::new(rules), rules.line());
        let empty_board = WindowBoard::new(&geometry);
        Self {
            geometry,
            evaluator: Evaluator::new(network),
            boards: vec![empty_board; rules.area() + 2],
            empty_board: Box::new(empty_board),
            moves: vec![MoveList::default(); rules.area() + 2],
            history: History::EMPTY,
            table: ScoreTable::new(table_bits),
            move_work: if line == FIVE { MOVE_WORK } else { OTHER_MOVE_WORK * usize::from(line) },
        }
    }

    pub(super) fn set_root(&mut self, position: MnkBoard) {
        self.boards[0] = self.empty_board.with_marks(position, &self.geometry);
    }

    /// Plays `square` in the position at `ply`, and puts the result at the next ply.
    #[inline]
    pub(super) fn play(
        &mut self,
        ply: usize,
        square: Square,
        budget: &mut Budget<'_>,
    ) -> Result<()> {
        let (before, after) = self.boards.split_at_mut(ply + 1);
        copy_and_play(&before[ply], &mut after[0], square, &self.geometry);
        budget.visit(self.move_work)
    }

    /// The move that an earlier search of this position found best.
    pub(super) fn hash_move(&self, ply: usize) -> Option<Square> {
        let board = &self.boards[ply];
        self.table.get(board.hash)?.best_move.filter(|&square| board.empty.contains(square))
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
        if board.live.is_empty() && board.mark_count > 0 {
            return Ok(0);
        }
        // Mate distance pruning: no win that is left can be quicker than this.
        if window.alpha >= board.win_in(5) {
            return Ok(board.win_in(5));
        }

        let hash = board.hash;
        let known = self.table.get(hash);
        if let Some(score) = known.and_then(|known| known.usable_score(depth, window)) {
            return Ok(score);
        }
        // A double three wins if the opponent has no four with which to interrupt it.
        let double_three = board.mover().exactly(Threat::DoubleThree).first();
        let mut win = double_three
            .filter(|_| board.other().at_least(Threat::Four).is_empty())
            .map(|square| ScoredMove { square: Some(square), score: board.win_in(5) });
        // If the position is in the table, then its fours have been tried before.
        if win.is_none() && known.is_none() && board.mover().can_make(Threat::StrongFour) {
            win = self.win_by_fours(ply, board.empty, budget)?;
        }
        let hash_move = known.and_then(|known| known.best_move);
        let (best, window) = if let Some(win) = win {
            (win, window)
        } else {
            let board = &self.boards[ply];
            budget.spend(EVALUATION_WORK + board.live.len() / 2)?;
            let evaluation = self.evaluator.evaluate(board, &self.geometry);
            let horizon = if board.other().can_make(Threat::Fork) { -QUIESCENCE_DEPTH } else { 0 };
            if depth <= horizon {
                (ScoredMove { square: None, score: evaluation }, Window::FULL)
            } else {
                (self.search_moves(ply, depth, window, evaluation, hash_move, budget)?, window)
            }
        };
        let best_move = best.square.or(hash_move);
        self.table.put(hash, Entry::new(best_move, best.score, depth, window));
        Ok(best.score)
    }

    /// Looks for a win by a series of fours, each of which forces the reply. To keep that cheap, a
    /// four that is not itself a forced block must be on one of the squares in `near`.
    fn win_by_fours(
        &mut self,
        ply: usize,
        near: SquareSet,
        budget: &mut Budget<'_>,
    ) -> Result<Option<ScoredMove>> {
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

    /// Searches the moves of a position that has just been evaluated, the most promising first.
    fn search_moves(
        &mut self,
        ply: usize,
        depth: i32,
        window: Window,
        evaluation: i32,
        hash_move: Option<Square>,
        budget: &mut Budget<'_>,
    ) -> Result<ScoredMove> {
        let board = &self.boards[ply];
        let defences = board.fork_defences(&self.geometry);
        let is_defending = defences.is_some();
        let plies = (depth + ONE_PLY - 1) / ONE_PLY;
        let mut squares = defences.unwrap_or(board.live);
        // If there is no defence against a fork, the game is lost in four plies.
        let mut best = ScoredMove { square: None, score: -board.win_in(4) };
        if !is_defending && window.is_null() && window.beta.abs() < WINNING {
            // Reverse futility pruning: the player is too far ahead to be caught.
            if evaluation - REVERSE_FUTILITY_MARGIN * plies >= window.beta {
                return Ok(ScoredMove { square: None, score: evaluation });
            }
            // Futility pruning: the player is too far behind to catch up without a threat.
            let best_quiet_score = evaluation + FUTILITY_MARGIN * plies;
            if best_quiet_score <= window.alpha && plies <= PRUNING_PLIES {
                squares = board.mover().at_least(Threat::OpenThree) & board.live;
                best.score = best_quiet_score;
            }
        }

        let mover = board.turn;
        moves::fill(&mut self.moves[ply], &self.evaluator, squares, |square, rank| {
            let history = HISTORY_WEIGHT * self.history.score(mover, square.index());
            if Some(square) == hash_move { i32::MAX } else { rank + history }
        });
        budget.spend(squares.len())?;
        // In the history, a deeper search counts for more.
        let bonus = (16 * plies.max(0).pow(2)).min(MAX_HISTORY / 4);
        for tried in 0_i32.. {
            let Some((square, gap)) = self.moves[ply].pop_best() else { break };
            let board = &self.boards[ply];
            let threat = board.threat_at(mover, square);
            let is_block = is_defending && board.threat_at(!mover, square) >= Threat::Four;
            let is_idle_four = threat == Threat::Four && !is_block;
            // As long as every move so far loses, no move is skipped.
            if best.score > -WINNING && tried > 0 {
                if !is_defending && tried >= BASE_MOVE_COUNT + plies {
                    break;
                }
                if is_idle_four && plies < PRUNING_PLIES
                    || gap > WIDEST_GAP + GAP_PER_PLY * plies.max(0)
                {
                    continue;
                }
            }
            let cost = if is_defending && threat < Threat::Four { BLOCK_DEPTH } else { ONE_PLY };
            let late = match threat {
                _ if is_defending => (tried * DEFENCE_REDUCTION).min(MAX_DEFENCE_REDUCTION),
                Threat::None => late_move_reduction(tried, plies),
                _ => late_move_reduction(tried, plies) / 2,
            };
            self.play(ply, square, budget)?;
            let reduction = late + gap * GAP_REDUCTION / 100;
            let search = |cut, window| self.search(ply + 1, depth - cost - cut, window, budget);
            let score = window.raised_to(best.score).score_move(tried == 0, reduction, search)?;
            if score > best.score {
                // A move that fails low has only a bound, and is not known to be the best.
                best = ScoredMove { square: (score > window.alpha).then_some(square), score };
            }
            let is_cutoff = score >= window.beta;
            self.history.record(mover, square.index(), bonus, is_cutoff);
            if is_cutoff || score >= WINNING {
                break;
            }
        }
        Ok(best)
    }
}

/// How much less deep a move is searched when `tried` others have come before it.
pub(super) fn late_move_reduction(tried: i32, plies: i32) -> i32 {
    ((tried + 1).ilog2() * (plies.max(0) + 1).ilog2()).cast_signed() * LATE_REDUCTION / 4
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2"))]
fn copy_and_play(
    before: &WindowBoard,
    after: &mut WindowBoard,
    square: Square,
    geometry: &Geometry,
) {
    *after = *before;
    after.play(square, geometry);
}
