//! The questions that hints, analyses and reviews are made of, for any game.

use ttt_core::{
    Square, SquareSet,
    variant::{Playable, VariantPosition},
};

use super::{
    Advice, mnk,
    prover::{Goal, Prover},
    ultimate::UltimateEngine,
};
use crate::{Budget, Score, Solution};

/// A position that this crate can analyse: a [`Position`](ttt_core::Position), or any other that
/// converts to a [`VariantPosition`].
pub trait Judged: Playable + Into<VariantPosition> {}

impl<P: Playable + Into<VariantPosition>> Judged for P {}

/// What the engines have learned so far about one set of rules.
#[derive(Default)]
pub(crate) struct Engines {
    mnk: Prover,
    /// This is made when it is first needed, because its table is large.
    ultimate: Option<Box<UltimateEngine<'static>>>,
}

/// A budget, and the engines that spend it.
pub(crate) struct Judge<'a, 'b> {
    pub(crate) budget: &'a mut Budget<'b>,
    pub(crate) engines: Engines,
}

impl<'a, 'b> Judge<'a, 'b> {
    #[inline]
    pub(crate) fn new(budget: &'a mut Budget<'b>) -> Self {
        Self { budget, engines: Engines::default() }
    }

    /// Each legal move, with its score where that is known at a glance.
    pub(crate) fn quick_scores(&mut self, position: impl Judged) -> Vec<(Square, Option<Score>)> {
        let moves = position.legal_moves().iter();
        match position.into() {
            VariantPosition::Mnk(board) => {
                let score = mnk::quick_scorer(board, self.budget);
                moves.map(|square| (square, score(square))).collect()
            }
            VariantPosition::Ultimate(board) => {
                moves.map(|square| (square, UltimateEngine::quick_score(board, square))).collect()
            }
        }
    }

    /// The best moves that at most `work` units of the budget find, proved or not.
    #[inline]
    pub(crate) fn search(&mut self, position: impl Judged, goal: Goal, work: u64) -> Advice {
        let Engines { mnk, ultimate } = &mut self.engines;
        self.budget.lend(work, |budget| match position.into() {
            VariantPosition::Mnk(board) => mnk::search(mnk, board, goal, budget),
            VariantPosition::Ultimate(board) => {
                ultimate.get_or_insert_default().advise(board, budget)
            }
        })
    }

    /// The value of a position, if the budget is enough to prove it.
    pub(crate) fn solve(&mut self, position: impl Judged) -> Option<Solution> {
        self.search(position, Goal::Value, u64::MAX).solution()
    }

    /// The most promising of these moves, which is only a guess. It is `None` if they are all
    /// proved to lose.
    pub(crate) fn guess(
        &mut self,
        position: impl Judged,
        moves: SquareSet,
        work: u64,
    ) -> Option<Square> {
        self.budget.lend(work, |budget| match position.into() {
            VariantPosition::Mnk(board) => mnk::guess(board, moves, budget),
            VariantPosition::Ultimate(board) => {
                self.engines.ultimate.get_or_insert_default().guess(board, moves, budget)
            }
        })
    }

    /// A move with which a lost player holds out as long as can be seen at a glance.
    pub(crate) fn resist(position: impl Judged) -> Option<Square> {
        match position.into() {
            VariantPosition::Mnk(board) => mnk::best_resistance(board).first(),
            VariantPosition::Ultimate(board) => UltimateEngine::resistance(board).first(),
        }
    }
}
