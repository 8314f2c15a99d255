//! What every search ends with: the best moves that it found, and what it knows of their worth.

use ttt_core::SquareSet;

use crate::{Chance, Score, Solution, Value};

/// The moves that [`Level::Perfect`](crate::Level::Perfect) would choose from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Advice {
    pub(super) choices: SquareSet,
    pub(super) score: Option<Score>,
    pub(super) chance: Chance,
}

impl Advice {
    pub(super) fn scored(choices: SquareSet, score: Score) -> Self {
        Self { choices, score: Some(score), chance: score.value().into() }
    }

    pub(super) fn proved(choices: SquareSet, value: Value) -> Self {
        Self::scored(choices, Score::untimed(value))
    }

    /// The score and one of the moves, if the score is proved.
    pub(crate) fn solution(self) -> Option<Solution> {
        Some(Solution { score: self.score?, square: self.choices.first() })
    }

    /// The moves, all equally good. There are none in a finished game.
    pub const fn choices(self) -> SquareSet {
        self.choices
    }

    /// The score that they keep, if it is proved. If not, they are only the best that was found.
    /// A finished game has its result, in 0 plies.
    pub const fn score(self) -> Option<Score> {
        self.score
    }

    /// How the game looks for the player to move.
    pub const fn chance(self) -> Chance {
        self.chance
    }
}
