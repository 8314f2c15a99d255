//! Bad moves that can be shown to be bad without knowing what the position was worth before them.

use ttt_core::{Board, SquareSet};

use super::{Explanation, ReviewedMove, explanation::explain};
use crate::{Budget, Judged, Score, Value, engine::Judge};

/// The work allowed for each blunder, to choose another move and to play out the loss. It is chosen
/// to take a quarter of a second at most.
const BLUNDER_WORK: u64 = 25_000_000;
/// The work allowed for all the blunders of a game. It is chosen to take two seconds at most.
const GAME_WORK: u64 = 8 * BLUNDER_WORK;

/// A move after which the game is proved lost, together with a move to play instead.
///
/// [`ReviewedMove::is_blunder`] says which moves count.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Blunder<P = Board> {
    number: usize,
    played: Explanation<P>,
    alternative: Explanation<P>,
    was_lost: bool,
}

impl<P: Judged> ReviewedMove<P> {
    /// Whether the review proved the game lost after this move, but not after some other move.
    /// The move that a hint would give counts only if another one looks far from lost.
    /// Letting the opponent win at once, where another move would not, is a blunder too, even in a
    /// lost game.
    ///
    /// Unlike a [mistake](Self::is_mistake), a blunder says nothing of the value before the move.
    pub fn is_blunder(&self) -> bool {
        !self.alternatives().is_empty()
    }

    /// The moves that could have been played instead. There are none unless this move is a blunder.
    fn alternatives(&self) -> SquareSet {
        match self.missed_block() {
            Some(square) => square.into(),
            None if self.after() == Some(Value::Loss) && !self.is_a_favourite() => {
                self.analysis().unrefuted()
            }
            None => SquareSet::EMPTY,
        }
    }
}

/// Explains the blunders in a [review](crate::review) that are not proved to be
/// [mistakes](crate::mistakes) as well.
///
/// This searches for a move to play instead, for two seconds at most unless `budget` ends it sooner.
/// If it proves that every other move lost too, then the move was no blunder, and is left out.
///
/// ```
/// use ttt_ai::{Budget, blunders, review, ttt_core::{Game, Square}};
///
/// // O is lost after its first move, but should still have blocked at A3.
/// let game: Game = "A1 B1 A2 C3".parse()?;
/// let mut budget = Budget::unlimited();
/// let blunders = blunders(&review(&game, &mut budget), &mut budget);
/// assert_eq!((blunders[0].number(), blunders[0].alternative().square()), (4, Square::A3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn blunders<P: Judged>(moves: &[ReviewedMove<P>], budget: &mut Budget<'_>) -> Vec<Blunder<P>> {
    budget.lend(GAME_WORK, |budget| {
        let blunders = moves.iter().zip(1..).filter_map(|(reviewed, number)| {
            budget.lend(BLUNDER_WORK, |budget| Blunder::new(reviewed, number, budget))
        });
        blunders.collect()
    })
}

impl<P: Judged> Blunder<P> {
    fn new(reviewed: &ReviewedMove<P>, number: usize, budget: &mut Budget<'_>) -> Option<Self> {
        if !reviewed.is_blunder() || reviewed.is_mistake() == Some(true) {
            return None;
        }
        let position = reviewed.analysis().position();
        let score = reviewed.analysis().score_of(reviewed.square());
        let score = score.unwrap_or(Score::untimed(Value::Loss));
        let played = explain(position, reviewed.square(), Some(score), budget);
        let square = match reviewed.missed_block().or(reviewed.favourite()) {
            Some(square) => square,
            None => Judge::new(budget).guess(position, reviewed.alternatives(), BLUNDER_WORK)?,
        };
        let alternative = explain(position, square, None, budget);
        Some(Self { number, played, alternative, was_lost: reviewed.before() == Some(Value::Loss) })
    }

    /// Which move of the game it was, counting from 1.
    pub const fn number(&self) -> usize {
        self.number
    }

    /// The move, and how it loses.
    pub const fn played(&self) -> &Explanation<P> {
        &self.played
    }

    /// What to play instead. It has no score, because it is not proved to be any better.
    pub const fn alternative(&self) -> &Explanation<P> {
        &self.alternative
    }

    /// Whether the game is proved to have been lost before the move, which only hastened the end.
    pub const fn was_lost(&self) -> bool {
        self.was_lost
    }
}
