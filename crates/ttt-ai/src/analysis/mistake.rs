//! The moves of a game that are proved to give away a win or a draw.

use ttt_core::{Board, Outcome};

use super::{
    Analysis, Commentary, Explanation, ReviewedMove,
    commentary::{LINE_WORK, comment_within},
    explanation::explain,
};
use crate::{Budget, Judged};

/// A move that gave away a win or a draw.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Mistake<P = Board> {
    number: usize,
    analysis: Analysis<P>,
    played: Explanation<P>,
    better: Commentary<P>,
    lost_the_game: bool,
}

/// Explains the mistakes among the moves of a [review](crate::review).
pub fn mistakes<P: Judged>(moves: &[ReviewedMove<P>]) -> Vec<Mistake<P>> {
    mistakes_within(moves, &mut Budget::work(LINE_WORK))
}

pub(super) fn mistakes_within<P: Judged>(
    moves: &[ReviewedMove<P>],
    budget: &mut Budget<'_>,
) -> Vec<Mistake<P>> {
    let outcome = moves.last().and_then(|last| last.position_after().outcome());
    let mut mistakes = Vec::new();
    for (reviewed, number) in moves.iter().zip(1..) {
        if reviewed.is_mistake() != Some(true) {
            continue;
        }
        let analysis = reviewed.analysis().clone();
        let square = reviewed.square();
        let played = explain(analysis.position(), square, analysis.score_of(square), budget);
        let Some(better) = comment_within(&analysis, budget) else { continue };
        let opponent = analysis.position().turn().opponent();
        let lost_the_game = outcome == Some(Outcome::Won(opponent))
            && moves[number..].iter().all(|later| later.is_mistake() == Some(false));
        mistakes.push(Mistake { number, analysis, played, better, lost_the_game });
    }
    mistakes
}

impl<P: Judged> Mistake<P> {
    /// Which move of the game it was, counting from 1.
    pub const fn number(&self) -> usize {
        self.number
    }

    /// The position before it, with the value of each move there.
    pub const fn analysis(&self) -> &Analysis<P> {
        &self.analysis
    }

    /// The move, and what follows from it.
    pub const fn played(&self) -> &Explanation<P> {
        &self.played
    }

    /// What to play instead.
    pub const fn better(&self) -> &Commentary<P> {
        &self.better
    }

    /// Whether its player went on to lose, with no further mistake by either side.
    pub const fn lost_the_game(&self) -> bool {
        self.lost_the_game
    }
}
