//! The least that it takes to play a game.

use core::{fmt, hash::Hash};

use crate::{Mark, Outcome, PlayError, Position, Rules, Square, SquareSet};

/// A position of any game in which two players take turns to mark a square. It prints in its
/// game's notation.
///
/// Every [`Position`] is one, with the same methods. Implement it for a game of your own, and that
/// game gets a [`Game`](crate::Game) with undo, and the players and matches of `ttt-ai`.
pub trait Playable: Copy + Eq + Hash + fmt::Debug + fmt::Display + Send + Sync + 'static {
    /// What tells one form of the game from another.
    type Rules: Copy + Eq + fmt::Debug;

    /// The rules that it is played by.
    fn rules(self) -> Self::Rules;

    /// The squares that hold this mark.
    fn marks(self, mark: Mark) -> SquareSet;

    /// Whose turn it is, or would be if the game were not over.
    fn turn(self) -> Mark;

    /// How the game ended, if it has.
    fn outcome(self) -> Option<Outcome>;

    /// The squares that may be played. There are none once the game is over.
    fn legal_moves(self) -> SquareSet;

    /// The position after the player whose turn it is takes `square`.
    ///
    /// # Errors
    ///
    /// The move is not legal.
    fn play(self, square: Square) -> Result<Self, PlayError>;

    /// Whether the game has ended.
    fn is_over(self) -> bool {
        self.outcome().is_some()
    }

    /// The mark on a square, if it has one.
    fn get(self, square: Square) -> Option<Mark> {
        [Mark::X, Mark::O].into_iter().find(|&mark| self.marks(mark).contains(square))
    }
}

impl<P: Position> Playable for P {
    type Rules = Rules;

    #[inline]
    fn rules(self) -> Rules {
        Position::rules(self)
    }

    #[inline]
    fn marks(self, mark: Mark) -> SquareSet {
        Position::marks(self, mark)
    }

    #[inline]
    fn turn(self) -> Mark {
        Position::turn(self)
    }

    #[inline]
    fn outcome(self) -> Option<Outcome> {
        Position::outcome(self)
    }

    #[inline]
    fn legal_moves(self) -> SquareSet {
        Position::legal_moves(self)
    }

    #[inline]
    fn play(self, square: Square) -> Result<Self, PlayError> {
        Position::play(self, square)
    }
}
