//! Bad moves that can be shown to be bad without knowing what the position was worth before them.

use ttt_core::{Board, Position, SquareSet};

use super::{Explanation, ReviewedMove, explanation::explain};
use crate::{Budget, Score, Value, engine::Engine};

/// The work allowed for each blunder, to choose another move and to play out the loss. It is chosen
/// to take a quarter of a second at most.
const BLUNDER_WORK: u64 = 25_000_000;
/// The work allowed for all the blunders of a game. It is chosen to take two seconds at most.
const GAME_WORK: u64 = 8 * BLUNDER_WORK;

/// A move after which the game is proved lost, together with a move to play instead.
///
/// [`ReviewedMove::is_blunder`] says which moves count.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Blunder<P = Board> {
    number: usize,
    played: Explanation<P>,
    alternative: Explanation<P>,
}

impl<P: Position> ReviewedMove<P> {
    /// Whether the review proved the game lost after this move, but not after some other move.
    /// Failing to block the opponent's only winning square is a blunder too, even in a lost game.
    ///
    /// Unlike a [mistake](Self::is_mistake), a blunder says nothing of the value before the move.
    pub fn is_blunder(&self) -> bool {
        !self.alternatives().is_empty()
    }

    /// The moves that could have been played instead. There are none unless this move is a blunder.
    fn alternatives(&self) -> SquareSet {
        let position = self.analysis().position();
        let threats = position.winning_squares(position.turn().opponent());
        let wins = position.winning_squares(position.turn());
        if threats.len() == 1 && !(threats | wins).contains(self.square()) {
            return if wins.is_empty() { threats } else { wins };
        }
        let is_lost = self.after() == Some(Value::Loss);
        if is_lost { self.analysis().unrefuted() } else { SquareSet::EMPTY }
    }
}

/// Explains the blunders in a [review](crate::review) that are not proved to be
/// [mistakes](crate::mistakes) as well.
///
/// ```
/// use ttt_ai::{Budget, blunders, review, ttt_core::{Game, Square}};
///
/// // O is lost after its first move, but should still have blocked at A3.
/// let game: Game = "A1 B1 A2 C3".parse()?;
/// let blunders = blunders(&review(&game, &mut Budget::unlimited()));
/// assert_eq!((blunders[0].number(), blunders[0].alternative().square()), (4, Square::A3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn blunders<P: Position>(moves: &[ReviewedMove<P>]) -> Vec<Blunder<P>> {
    let mut budget = Budget::work(GAME_WORK);
    let mut blunders = Vec::new();
    for (reviewed, number) in moves.iter().zip(1..) {
        if reviewed.is_blunder() && reviewed.is_mistake() != Some(true) {
            blunders
                .push(budget.lend(BLUNDER_WORK, |budget| Blunder::new(reviewed, number, budget)));
        }
    }
    blunders
}

impl<P: Position> Blunder<P> {
    fn new(reviewed: &ReviewedMove<P>, number: usize, budget: &mut Budget<'_>) -> Self {
        let position = reviewed.analysis().position();
        let score = reviewed.analysis().score_of(reviewed.square());
        let played = explain(
            position,
            reviewed.square(),
            score.or(Some(Score::untimed(Value::Loss))),
            budget,
        );
        let square = Engine::new(budget).guess(position, reviewed.alternatives());
        let alternative =
            explain(position, square.expect("a blunder has an alternative"), None, budget);
        Self { number, played, alternative }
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
}
