//! Reviews a game, to show what each move kept or gave away.

use ttt_core::{Board, Game, Square};

use super::{Analysis, deepen};
use crate::{Budget, Judged, Score, Value, engine::Judge};

/// One move of a game, with what is proved about the position that it was played in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReviewedMove<P = Board> {
    square: Square,
    analysis: Analysis<P>,
}

/// Goes through a game, finished or not, as far as the budget goes.
///
/// ```
/// use ttt_ai::{Budget, review, ttt_core::{Board, Game, Square}};
///
/// let mut game = Game::new(Board::new());
/// game.play(Square::A1)?;
/// game.play(Square::B1)?;
/// let reply = &review(&game, &mut Budget::unlimited())[1];
/// assert_eq!(reply.is_mistake(), Some(true));
/// assert_eq!(reply.analysis().best(), Square::B2.into());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn review<P: Judged>(game: &Game<P>, budget: &mut Budget<'_>) -> Vec<ReviewedMove<P>> {
    let mut judge = Judge::new(budget);
    let positions: Vec<P> = game.history().map(|(position, _)| position).collect();
    // The latest positions come first, since they are the ones that a small budget can solve.
    let mut analyses: Vec<_> =
        positions.iter().rev().map(|&position| Analysis::shallow(position, &mut judge)).collect();
    analyses.reverse();
    deepen(&mut analyses, &mut judge);

    // The value of each position is also the value of the move that led to it.
    let mut next = None;
    for (analysis, &square) in analyses.iter_mut().zip(game.moves()).rev() {
        if let Some(next) = next {
            analysis.record_move_value(square, next);
        }
        next = analysis.score();
    }
    // After a move that is proved to win, the other player is lost, whatever they play.
    for (index, &square) in game.moves().iter().enumerate() {
        if analyses[index].score_of(square).map(Score::value) == Some(Value::Win)
            && let Some(next) = analyses.get_mut(index + 1)
        {
            next.record_loss();
        }
    }
    analyses
        .into_iter()
        .zip(game.moves())
        .map(|(analysis, &square)| ReviewedMove { square, analysis })
        .collect()
}

impl<P: Judged> ReviewedMove<P> {
    /// The square that was played.
    pub const fn square(&self) -> Square {
        self.square
    }

    /// The position before the move, with the value of each move there.
    pub const fn analysis(&self) -> &Analysis<P> {
        &self.analysis
    }

    /// What the game was worth to the player before the move.
    pub fn before(&self) -> Option<Value> {
        self.analysis.score().map(Score::value)
    }

    /// What the game was worth to the player after it.
    pub fn after(&self) -> Option<Value> {
        self.analysis.score_of(self.square).map(Score::value)
    }

    /// Whether the move gave away a win or a draw, if that is proved either way.
    pub fn is_mistake(&self) -> Option<bool> {
        Some(self.after()? < self.before()?)
    }
}

/// The number of the move, counting from 1, after which its player was proved lost and stayed lost
/// for the rest of the game. That move need not be a proved mistake, because the value before it
/// may be unknown.
pub fn lost_after<P: Judged>(moves: &[ReviewedMove<P>]) -> Option<usize> {
    let last_lost = match moves.last()?.after()? {
        Value::Loss => moves.len() - 1,
        Value::Win => moves.len().checked_sub(2)?,
        Value::Draw => return None,
    };
    let losers_moves = (0..=last_lost).rev().step_by(2);
    losers_moves.take_while(|&index| stays_lost(moves, index)).last().map(|index| index + 1)
}

/// Whether the player of this move is proved lost after it, and also after the reply if there is
/// one.
fn stays_lost<P: Judged>(moves: &[ReviewedMove<P>], index: usize) -> bool {
    moves[index].after() == Some(Value::Loss)
        && moves.get(index + 1).is_none_or(|reply| reply.after() == Some(Value::Win))
}
