//! Finds good moves, and wins, from the threats that each square would make. It does not play
//! misère.
//!
//! The [`search`] is a heuristic one, and only picks moves. When it believes that a move wins,
//! [`proof`] plays the win out against every defence, and only then is the move called a win.

#![expect(
    clippy::inline_always,
    reason = "only inlined code gets the vector instructions of its caller"
)]

mod board;
mod evaluator;
mod geometry;
mod moves;
pub mod network;
mod proof;
mod search;
#[cfg(test)]
mod tests;
#[cfg(feature = "tuning")]
pub mod tuning;
pub mod window;

use ttt_core::{MnkBoard, Position, Rules, Square, SquareSet};

use self::{
    network::{Network, POINTS_PER_LOGIT, TRAINED},
    proof::{KnownWins, ThreatProof},
    search::{AlphaBeta, GAP_PER_PLY, GAP_REDUCTION, ONE_PLY, WIDEST_GAP, late_move_reduction},
};
use crate::{
    Advice, Budget, Chance, Value,
    budget::Result,
    engine::points::{INFINITY, WINNING, Window},
};

/// The table has two to the power of this many slots, and takes 16 MiB.
const TABLE_BITS: u32 = 20;
/// This many moves of the root are searched however low the network ranks them.
const ROOT_MOVE_COUNT: i32 = 4;
/// The gap of a move that shares no line with a mark.
const UNSEEN_GAP: i32 = 200;
/// The opening lasts until the board has this many marks.
const OPENING_MARKS: i32 = 4;
/// In the opening, a move that scores within this many points of the best counts as equally good.
/// Both numbers are chosen so that games vary, and are not tuned.
const OPENING_MARGIN: i32 = 6;
/// A lead is worth this much more after a search than the network itself was taught. It was fitted
/// to 100 games of self-play, which `cargo xtask judge` does not use.
const CONFIDENCE_GAIN: f64 = 1.5;
/// What it costs the budget to set up the root position. It is an estimate: a move's cost for each
/// mark on a half-full board.
const SET_UP_WORK: usize = 5_000;

/// The tactical search for one set of rules. What it learns from one position helps it with the
/// next.
#[cfg_attr(feature = "tuning", expect(missing_debug_implementations, reason = "it is large"))]
pub struct TacticalSearch<'a> {
    search: AlphaBeta<'a>,
    known_wins: KnownWins,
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
    /// How far the network ranks it below the best.
    gap: i32,
    /// Its score when it was last searched, or `-INFINITY` if it fell short of the best moves.
    score: i32,
}

impl Deepening {
    pub(super) fn new(position: MnkBoard) -> Self {
        Self { position, moves: Vec::new(), plies: 0, score: 0, best: SquareSet::EMPTY }
    }

    /// The chance of the player to move, by the last iteration that is complete.
    pub(super) fn chance(&self) -> Chance {
        Chance::from_logit(CONFIDENCE_GAIN * f64::from(self.score) / f64::from(POINTS_PER_LOGIT))
    }

    /// Whether another iteration is worthwhile. An answer to a threat uses less than a ply of
    /// depth, and a late move more, so the limit is twice the number of empty squares. That is deep
    /// enough to see nearly every variation to its end.
    fn can_go_deeper(&self) -> bool {
        self.plies < 2 * i32::try_from(self.position.legal_moves().len()).expect("a board is small")
    }
}

impl<'a> TacticalSearch<'a> {
    /// A search with these weights, and a table with two to the power of `table_bits` slots.
    pub fn new(rules: Rules, network: &'a Network, table_bits: u32) -> Self {
        Self { search: AlphaBeta::new(rules, network, table_bits), known_wins: KnownWins::new() }
    }

    pub(super) fn trained(rules: Rules) -> Self {
        Self::new(rules, &TRAINED, TABLE_BITS)
    }

    /// Searches `candidates` ever deeper, until a win or a loss is proved or the budget runs out. It
    /// gives `None` once it has gone as deep as it can.
    ///
    /// Every other move must be known to lose, and no candidate may complete a line.
    pub(super) fn resume(
        &mut self,
        root: &mut Deepening,
        candidates: SquareSet,
        budget: &mut Budget<'_>,
    ) -> Result<Option<Advice>> {
        budget.spend(SET_UP_WORK)?;
        self.search.set_root(root.position);
        self.order_moves(root, candidates);
        while root.can_go_deeper() {
            self.iterate(root, budget)?;
            let best = root.moves[0].square;
            let mut proof = self.proof(root.plies, budget);
            if root.score >= WINNING && proof.wins_with(0, best)? {
                return Ok(Some(Advice::proved(best.into(), Value::Win)));
            }
            if root.score <= -WINNING && proof.loses_with(0, candidates)? {
                return Ok(Some(Advice::proved(root.best, Value::Loss)));
            }
        }
        Ok(None)
    }

    /// Makes `candidates` the moves of the root. They keep their order from any earlier search.
    fn order_moves(&mut self, root: &mut Deepening, candidates: SquareSet) {
        if root.moves.is_empty() {
            let AlphaBeta { evaluator, boards, geometry, .. } = &mut self.search;
            root.score = evaluator.evaluate(&boards[0], geometry);
            let rank_of = evaluator.ranks();
            // The network has learned nothing of the other squares, so they come last.
            let rank = |square| boards[0].live.contains(square).then(|| rank_of(square));
            let best = candidates.iter().filter_map(rank).max().unwrap_or(0);
            let gap = |square| rank(square).map_or(UNSEEN_GAP, |rank| moves::gap(best - rank));
            let root_move = |square| RootMove { square, gap: gap(square), score: 0 };
            root.moves.extend(candidates.iter().map(root_move));
            root.moves.sort_by_key(|root_move| root_move.gap);
            // With another line length the ranks are too rough to skip or reduce a move by.
            if geometry.rules.line() != window::FIVE {
                root.moves.iter_mut().for_each(|root_move| root_move.gap = 0);
            }
        }
        root.moves.retain(|root_move| candidates.contains(root_move.square));
        root.best &= candidates;
    }

    fn proof<'p, 'b>(
        &'p mut self,
        plies: i32,
        budget: &'p mut Budget<'b>,
    ) -> ThreatProof<'p, 'a, 'b> {
        ThreatProof { search: &mut self.search, known_wins: &mut self.known_wins, plies, budget }
    }

    /// Searches the moves one ply deeper than before, and notes the best of them.
    fn iterate(&mut self, root: &mut Deepening, budget: &mut Budget<'_>) -> Result<()> {
        let is_opening = self.search.boards[0].mark_count < OPENING_MARKS;
        let margin = if is_opening { OPENING_MARGIN } else { 0 };
        let depth = root.plies * ONE_PLY;
        let widest_gap = 2 * WIDEST_GAP + GAP_PER_PLY * root.plies;
        let mut best_score = -INFINITY;
        for (index, tried) in (0..root.moves.len()).zip(0..) {
            let RootMove { square, gap, .. } = root.moves[index];
            root.moves[index].score = -INFINITY;
            let is_hopeless = tried >= ROOT_MOVE_COUNT && best_score > -WINNING && gap > widest_gap;
            if is_hopeless || best_score >= WINNING {
                continue;
            }
            let reduction = late_move_reduction(tried, root.plies) + gap * GAP_REDUCTION / 100;
            let window = Window::FULL.raised_to(best_score - margin);
            self.search.play(0, square, budget)?;
            let search = |cut, window| self.search.search(1, depth - cut, window, budget);
            let score = window.score_move(tried == 0, reduction, search)?;
            if score > window.alpha {
                root.moves[index].score = score;
            }
            if score > best_score {
                best_score = score;
                root.moves[..=index].rotate_right(1);
                // The budget may end in the middle of an iteration, so the best move is noted at once.
                // In the opening all the near equals are wanted, and those are known only at the end.
                if !is_opening {
                    root.best = square.into();
                }
            }
        }
        let near_equals =
            root.moves.iter().filter(|root_move| root_move.score >= best_score - margin);
        root.best = near_equals.map(|root_move| root_move.square).collect();
        root.score = best_score;
        root.plies += 1;
        Ok(())
    }
}
