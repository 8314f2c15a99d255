use ttt_core::{Position, Square};

use crate::{Budget, Score, advice};

/// A proved value, and a move that keeps it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The score for the player to move. A finished game has its result, in 0 plies.
    pub score: Score,
    /// A move that keeps the value. `None` in a finished game.
    pub square: Option<Square>,
}

/// Proves the value of a position, or returns `None` if the budget runs out first.
///
/// Memory grows with the work done, to 128 MiB at most.
///
/// ```
/// use ttt_ai::{Budget, Value, solve, ttt_core::{MnkBoard, Rules}};
///
/// let board = MnkBoard::new(Rules::new(6, 6)?.with_line(4)?);
/// let solution = solve(board, &mut Budget::unlimited()).unwrap();
/// assert_eq!(solution.score.value(), Value::Win);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn solve(position: impl Position, budget: &mut Budget<'_>) -> Option<Solution> {
    // The position itself counts, even where it is only looked up.
    let _ = budget.visit(0);
    let advice =
        advice::look_up(position).unwrap_or_else(|| advice::search(position.into(), budget));
    Some(Solution { score: advice.score()?, square: advice.choices().first() })
}
