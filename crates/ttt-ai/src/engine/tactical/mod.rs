//! Finds good moves, and wins, from the threats that each square would make. It does not play
//! misère.
//!
//! The [`search`] is a heuristic one, and only picks moves. When it believes that a move wins,
//! [`proof`] plays the win out against every defence, and only then is the move called a win.

mod board;
mod geometry;
mod history;
mod network;
mod pattern;
mod proof;
mod search;
mod shape;
#[cfg(test)]
mod tests;
#[cfg(feature = "tuning")]
pub mod tuning;
mod weights;

use std::{cmp::Reverse, collections::HashSet, sync::Arc};

use ttt_core::{MnkBoard, Position, Rules, Square, SquareSet};

use self::{
    board::PositionId,
    pattern::{PATTERNS, PatternTable},
    proof::ThreatProof,
    search::{AlphaBeta, Expectation, ONE_PLY, late_move_reduction},
};
use crate::engine::points::{INFINITY, WINNING, Window};
use crate::{Budget, Chance, budget::Exhausted};

/// The opening lasts until the board has this many marks.
const OPENING_MARKS: i32 = 4;
/// In the opening, a move that scores within this many points of the best counts as equally good.
/// Both numbers are chosen so that games vary, and are not tuned.
const OPENING_MARGIN: i32 = 6;
/// A lead is worth this much more after a search than the network itself was taught. It was fitted
/// to 100 games of self-play, which `cargo xtask judge` does not use.
const CONFIDENCE_GAIN: f64 = 1.6;
/// What it costs the budget to set up the root position. It is an estimate: a move's cost for each
/// mark on a half-full board.
const SET_UP_WORK: usize = 5_000;

/// The tactical search for one set of rules. What it learns from one position helps it with the
/// next.
pub(super) struct TacticalSearch {
    search: AlphaBeta,
    /// The positions that are proved to be won for the player to move.
    known_wins: HashSet<PositionId>,
}

/// The progress of an iterative deepening search of one position, so that it can be resumed.
pub(super) struct Deepening {
    position: MnkBoard,
    /// The moves in the order that they are searched, with the best first.
    moves: Vec<RootMove>,
    /// The number of iterations that are complete.
    plies: i32,
    /// The score that the last of them found.
    score: i32,
    /// The best moves so far.
    pub(super) best: SquareSet,
}

struct RootMove {
    square: Square,
    /// Its score when it was last searched, or `-INFINITY` if it fell short of the best moves.
    score: i32,
}

/// What the tactical search has proved about a position.
pub(super) enum Proved {
    /// The player to move wins by playing this square.
    WinsAt(Square),
    /// The player to move loses.
    Lost,
    /// The search has gone as deep as it can without proving anything.
    Nothing,
}

impl Deepening {
    pub(super) fn new(position: MnkBoard) -> Self {
        Self { position, moves: Vec::new(), plies: 0, score: 0, best: SquareSet::EMPTY }
    }

    /// The chance of the player to move, by the last iteration that is complete.
    pub(super) fn chance(&self) -> Chance {
        Chance::from_logit(
            CONFIDENCE_GAIN * f64::from(self.score) / f64::from(network::POINTS_PER_LOGIT),
        )
    }

    /// Whether another iteration is worthwhile. An answer to a threat uses less than a ply of
    /// depth, and a late move more, so the limit is twice the number of empty squares. That is deep
    /// enough to see nearly every variation to its end.
    fn can_go_deeper(&self) -> bool {
        self.plies < 2 * i32::try_from(self.position.legal_moves().len()).expect("a board is small")
    }
}

impl TacticalSearch {
    pub(super) fn new(rules: Rules) -> Self {
        Self::with_patterns(rules, PATTERNS.clone())
    }

    fn with_patterns(rules: Rules, patterns: Arc<PatternTable>) -> Self {
        Self { search: AlphaBeta::new(rules, patterns), known_wins: HashSet::new() }
    }

    /// Searches `candidates` ever deeper, until something is proved or the budget runs out.
    ///
    /// Every other move must be known to lose, and no candidate may complete a line.
    pub(super) fn resume(
        &mut self,
        root: &mut Deepening,
        candidates: SquareSet,
        budget: &mut Budget<'_>,
    ) -> Result<Proved, Exhausted> {
        budget.spend(SET_UP_WORK)?;
        self.search.set_root(root.position);
        self.order_moves(root, candidates);
        while root.can_go_deeper() {
            self.iterate(root, budget)?;
            let score = root.score;
            let best = root.moves[0].square;
            if score >= WINNING && self.proof().wins_with(0, best, root.plies, budget)? {
                return Ok(Proved::WinsAt(best));
            }
            if score <= -WINNING && self.proof().loses_with(0, candidates, root.plies, budget)? {
                return Ok(Proved::Lost);
            }
        }
        Ok(Proved::Nothing)
    }

    /// Makes `candidates` the moves of the root. They keep their order from any earlier search.
    fn order_moves(&self, root: &mut Deepening, candidates: SquareSet) {
        if root.moves.is_empty() {
            root.moves = candidates.iter().map(|square| RootMove { square, score: 0 }).collect();
            root.moves.sort_by_key(|root_move| Reverse(self.search.priority(0, root_move.square)));
        }
        root.moves.retain(|root_move| candidates.contains(root_move.square));
        root.best &= candidates;
    }

    fn proof(&mut self) -> ThreatProof<'_> {
        ThreatProof { search: &mut self.search, known_wins: &mut self.known_wins }
    }

    /// Searches the moves one ply deeper than before, and notes the best of them.
    fn iterate(&mut self, root: &mut Deepening, budget: &mut Budget<'_>) -> Result<(), Exhausted> {
        let is_opening = self.search.boards[0].mark_count < OPENING_MARKS;
        let margin = if is_opening { OPENING_MARGIN } else { 0 };
        let depth = root.plies * ONE_PLY;
        let mut best_score = -INFINITY;
        for index in 0..root.moves.len() {
            let expectation = match i32::try_from(index).expect("a board is small") {
                0 => Expectation::Best,
                tried => Expectation::Worse { reduction: late_move_reduction(tried, root.plies) },
            };
            let window = Window::FULL.raised_to(best_score - margin);
            self.search.play(0, root.moves[index].square, budget)?;
            let score = self.search.score_last_move(1, depth, expectation, window, budget)?;
            root.moves[index].score = if score > window.alpha { score } else { -INFINITY };
            if score > best_score {
                best_score = score;
                root.moves[..=index].rotate_right(1);
            }
            // The budget may end in the middle of an iteration, so the best move is noted at once.
            // In the opening all the near equals are wanted, and those are known only at the end.
            if !is_opening || index + 1 == root.moves.len() {
                root.best = root.moves[..=index]
                    .iter()
                    .filter(|root_move| root_move.score >= best_score - margin)
                    .map(|root_move| root_move.square)
                    .collect();
            }
            if best_score >= WINNING {
                break;
            }
        }
        root.score = best_score;
        root.plies += 1;
        Ok(())
    }
}
