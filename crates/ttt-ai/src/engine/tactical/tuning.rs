//! What `cargo xtask tune` needs from the tactical search. None of it is part of the crate's
//! interface, and any release may change it.

use std::sync::Arc;

use ttt_core::{MnkBoard, Position, Rules, Square, SquareSet};

pub use super::network::{HIDDEN_UNITS, PAIRS, POINTS_PER_LOGIT, WEIGHT_SCALE, Weights};
use super::{
    Deepening, TacticalSearch, network,
    pattern::{PatternTable, shapes_of},
    shape::Shape,
};
use crate::Budget;
use crate::engine::points::WINNING;

/// The tactical search by itself, with any weights.
pub struct SelfPlayer(TacticalSearch);

/// What a search made of a position.
#[derive(Debug)]
pub struct Sample {
    /// The move that it chose.
    pub best: Square,
    /// Its score for the player to move.
    pub points: i32,
    /// The moves that it chose from.
    pub candidates: SquareSet,
    /// The patterns on every empty square.
    pub squares: Vec<SquarePatterns>,
}

/// What a mark on one square would make.
#[derive(Debug)]
pub struct SquarePatterns {
    /// The square.
    pub square: Square,
    /// The codes of the mover's pattern there, and of the opponent's.
    codes: [u16; 2],
}

impl SelfPlayer {
    /// A player that knows nothing yet of any position.
    pub fn new(rules: Rules, weights: &Weights) -> Self {
        Self(TacticalSearch::with_patterns(rules, Arc::new(PatternTable::new(weights))))
    }

    /// Searches a position in which neither player can complete a line at once.
    pub fn search(&mut self, position: MnkBoard, work: u64) -> Sample {
        self.0.search.set_root(position);
        let board = &self.0.search.boards[0];
        let candidates = board.fork_defences(&self.0.search.geometry);
        let candidates = candidates.filter(|moves| !moves.is_empty()).unwrap_or(board.empty);
        let mut squares = Vec::new();
        for square in position.legal_moves() {
            let codes = [board.mover().code_at(square), board.other().code_at(square)];
            squares.push(SquarePatterns { square, codes });
        }
        let mut root = Deepening::new(position);
        self.0.order_moves(&mut root, candidates);
        let mut budget = Budget::work(work);
        while root.can_go_deeper() && root.score.abs() < WINNING && !budget.is_exhausted() {
            // An iteration that is cut short leaves the result of the one before.
            _ = self.0.iterate(&mut root, &mut budget);
        }
        Sample { best: root.moves[0].square, points: root.score, candidates, squares }
    }
}

impl std::fmt::Debug for SelfPlayer {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("SelfPlayer").finish_non_exhaustive()
    }
}

impl Sample {
    /// Whether the search saw the game won or lost.
    pub fn is_decisive(&self) -> bool {
        self.points.abs() >= WINNING
    }
}

impl SquarePatterns {
    /// The mover's six pairs of shapes, and the opponent's.
    pub fn pairs(&self) -> [[usize; 6]; 2] {
        self.codes.map(|code| network::pairs(shapes_of(code.into())))
    }
}

/// The names of the shapes in each pair, in the order of the rows in [`Weights`].
pub fn pair_names() -> Vec<String> {
    let mut names = Vec::new();
    for greater in Shape::ALL {
        for lesser in Shape::ALL.into_iter().filter(|&lesser| lesser <= greater) {
            names.push(format!("{greater:?}, {lesser:?}"));
        }
    }
    names
}

/// What the trainer for Ultimate needs.
pub mod ultimate {
    pub use crate::engine::ultimate::{Appraisal, UltimateEngine, network::*};
}
