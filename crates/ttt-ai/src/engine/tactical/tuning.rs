//! What `cargo xtask tune` needs from the tactical search. None of it is part of the crate's
//! interface, and any release may change it.

#![expect(missing_debug_implementations, reason = "only the trainer sees them")]

use ttt_core::{MnkBoard, Rules, Square};

use super::{
    Deepening, TacticalSearch, board::WindowBoard, geometry::Geometry, window::LineWindow,
};
use crate::{Budget, engine::points::WINNING};

/// What a search made of a position.
pub struct Appraisal {
    /// The moves that it chose from, with the best first.
    pub moves: Vec<Square>,
    /// Its score for the player to move.
    pub points: i32,
    /// Whether it saw the game won or lost.
    pub is_decisive: bool,
}

/// Shows positions as the network sees them.
pub struct Viewer(Geometry, WindowBoard);

impl TacticalSearch<'_> {
    /// Searches a position in which neither player can complete a line at once.
    pub fn appraise(&mut self, position: MnkBoard, work: u64) -> Appraisal {
        self.search.set_root(position);
        let board = &self.search.boards[0];
        let defences = board.fork_defences(&self.search.geometry);
        let choices = [defences.unwrap_or_default(), board.live];
        let candidates = choices.into_iter().find(|moves| !moves.is_empty()).unwrap_or(board.empty);
        let mut root = Deepening::new(position);
        self.order_moves(&mut root, candidates);
        let mut budget = Budget::work(work);
        // The first iteration is always finished. One that is cut short leaves the score of the one before.
        _ = self.iterate(&mut root, &mut Budget::unlimited());
        while root.can_go_deeper()
            && root.score.abs() < WINNING
            && self.iterate(&mut root, &mut budget).is_ok()
        {}
        let moves = root.moves.iter().map(|root_move| root_move.square).collect();
        Appraisal { moves, points: root.score, is_decisive: root.score.abs() >= WINNING }
    }
}

impl Viewer {
    /// A viewer for one set of rules.
    pub fn new(rules: Rules) -> Self {
        let geometry = Geometry::new(rules);
        let empty = WindowBoard::new(&geometry);
        Self(geometry, empty)
    }

    /// Each square that the network sees, with its windows.
    pub fn windows(&self, position: MnkBoard) -> Vec<(Square, [LineWindow; 4])> {
        let board = self.1.with_marks(position, &self.0);
        board.live.iter().map(|square| (square, board.windows(square))).collect()
    }
}
