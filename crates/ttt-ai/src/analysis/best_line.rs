//! The principal variation: how a game goes on with best play.

use ttt_core::Square;

use crate::{Budget, Judged, Value, engine::Judge};

/// How a won or lost position plays out: the moves to the end of the game, in which the winner
/// keeps the win and the loser resists. Returns `None` for a draw, or if the budget runs out.
///
/// On a board that is [fully solved](crate::is_fully_solved), both sides play their best.
///
/// ```
/// use ttt_ai::{Budget, best_line, ttt_core::Board};
///
/// let board: Board = "XO./.../...".parse()?;
/// assert_eq!(best_line(board, &mut Budget::unlimited()).map(|line| line.len()), Some(5));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn best_line(mut position: impl Judged, budget: &mut Budget<'_>) -> Option<Vec<Square>> {
    let mut judge = Judge::new(budget);
    let winner = match judge.solve(position)?.score.value() {
        Value::Win => position.turn(),
        Value::Loss => position.turn().opponent(),
        Value::Draw => return None,
    };
    let mut line = Vec::new();
    while position.outcome().is_none() {
        let square = if position.turn() == winner {
            judge.solve(position)?.square?
        } else {
            Judge::resist(position)?
        };
        position = position.play(square).ok()?;
        line.push(square);
    }
    Some(line)
}
