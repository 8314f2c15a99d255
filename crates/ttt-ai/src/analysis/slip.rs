//! The bad moves of a game, whatever makes them bad. The coach and every review use these.

use ttt_core::{Board, Square};

use super::{Blunder, Explanation, Mistake, ReviewedMove, blunders, mistakes};
use crate::{Budget, Judged};

/// A bad move that can be explained.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Slip<P = Board> {
    /// It is proved to give away a win or a draw.
    Mistake(Mistake<P>),
    /// It is proved to lose, but what it gave away is not known.
    Blunder(Blunder<P>),
}

/// The bad moves of a [review](crate::review), in the order that they were played.
pub fn slips<P: Judged>(moves: &[ReviewedMove<P>], budget: &mut Budget<'_>) -> Vec<Slip<P>> {
    let mut slips: Vec<_> = mistakes(moves).into_iter().map(Slip::Mistake).collect();
    slips.extend(blunders(moves, budget).into_iter().map(Slip::Blunder));
    slips.sort_by_key(Slip::number);
    slips
}

impl<P: Judged> Slip<P> {
    /// `mistake` or `blunder`.
    pub const fn name(&self) -> &'static str {
        match self {
            Self::Mistake(_) => "mistake",
            Self::Blunder(_) => "blunder",
        }
    }

    /// Which move of the game it was, counting from 1.
    pub const fn number(&self) -> usize {
        match self {
            Self::Mistake(mistake) => mistake.number(),
            Self::Blunder(blunder) => blunder.number(),
        }
    }

    /// The move, and what follows from it.
    pub const fn played(&self) -> &Explanation<P> {
        match self {
            Self::Mistake(mistake) => mistake.played(),
            Self::Blunder(blunder) => blunder.played(),
        }
    }

    /// The move to suggest instead.
    pub const fn instead(&self) -> Square {
        match self {
            Self::Mistake(mistake) => mistake.better().recommended().square(),
            Self::Blunder(blunder) => blunder.alternative().square(),
        }
    }
}
