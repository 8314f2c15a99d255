//! The bad moves of a game, whatever makes them bad. The coach and every review use these.

use ttt_core::Board;

use super::{
    Blunder, Explanation, Mistake, ReviewedMove, Setback, blunders, commentary::LINE_WORK,
    mistake::mistakes_within,
};
use crate::{Budget, Judged};

/// A bad move that can be explained.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Slip<P = Board> {
    /// It is proved to give away a win or a draw.
    Mistake(Mistake<P>),
    /// It is proved to lose, but what it gave away is not known.
    Blunder(Blunder<P>),
    /// It cost much of the player's chance, or passed over a win in one move.
    Setback(Setback<P>),
}

/// The bad moves of a [review](crate::review), in the order that they were played.
pub fn slips<P: Judged>(moves: &[ReviewedMove<P>], budget: &mut Budget<'_>) -> Vec<Slip<P>> {
    let mistakes = budget.lend(LINE_WORK, |budget| mistakes_within(moves, budget));
    let mut slips: Vec<_> = mistakes.into_iter().map(Slip::Mistake).collect();
    slips.extend(blunders(moves, budget).into_iter().map(Slip::Blunder));
    for (reviewed, number) in moves.iter().zip(1..) {
        if slips.iter().all(|slip| slip.number() != number) {
            let setback = budget.lend(LINE_WORK, |budget| Setback::new(reviewed, number, budget));
            slips.extend(setback.map(Slip::Setback));
        }
    }
    slips.sort_by_key(Slip::number);
    slips
}

impl<P: Judged> Slip<P> {
    /// `mistake`, `blunder` or `setback`.
    pub const fn name(&self) -> &'static str {
        match self {
            Self::Mistake(_) => "mistake",
            Self::Blunder(_) => "blunder",
            Self::Setback(_) => "setback",
        }
    }

    /// Which move of the game it was, counting from 1.
    pub const fn number(&self) -> usize {
        match self {
            Self::Mistake(mistake) => mistake.number(),
            Self::Blunder(blunder) => blunder.number(),
            Self::Setback(setback) => setback.number(),
        }
    }

    /// The move, and what follows from it.
    pub const fn played(&self) -> &Explanation<P> {
        match self {
            Self::Mistake(mistake) => mistake.played(),
            Self::Blunder(blunder) => blunder.played(),
            Self::Setback(setback) => setback.played(),
        }
    }

    /// The move to suggest instead.
    pub const fn better(&self) -> &Explanation<P> {
        match self {
            Self::Mistake(mistake) => mistake.better().recommended(),
            Self::Blunder(blunder) => blunder.alternative(),
            Self::Setback(setback) => setback.better(),
        }
    }
}
