//! A *slip* is a bad move that can be explained: either a mistake or a blunder.

use ttt_ai::{Blunder, Budget, Explanation, Mistake, ReviewedMove};
use ttt_core::{MnkBoard, Square};

#[expect(clippy::large_enum_variant, reason = "a game has few")]
pub enum Slip {
    /// It is proved to give away a win or a draw.
    Mistake(Mistake<MnkBoard>),
    /// It is proved to lose, but what it gave away is not known.
    Blunder(Blunder<MnkBoard>),
}

impl Slip {
    /// The mistakes and blunders of a review, in the order that they were played.
    pub fn find(moves: &[ReviewedMove<MnkBoard>], budget: &mut Budget<'_>) -> Vec<Self> {
        let mut slips: Vec<_> = ttt_ai::mistakes(moves).into_iter().map(Self::Mistake).collect();
        slips.extend(ttt_ai::blunders(moves, budget).into_iter().map(Self::Blunder));
        slips.sort_by_key(Self::number);
        slips
    }

    pub const fn name(&self) -> &'static str {
        match self {
            Self::Mistake(_) => "mistake",
            Self::Blunder(_) => "blunder",
        }
    }

    pub const fn number(&self) -> usize {
        match self {
            Self::Mistake(mistake) => mistake.number(),
            Self::Blunder(blunder) => blunder.number(),
        }
    }

    pub const fn played(&self) -> &Explanation<MnkBoard> {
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
