//! Finding a move: either the best that a fixed amount of work finds, or one that is proved.

use crate::{
    Advice, Budget, Judged, Solution,
    engine::{Goal, Judge},
};

/// The work that goes into a move on a large board. It takes about half a second.
pub(crate) const ADVICE_WORK: u64 = 60_000_000;

/// The best moves that a fixed amount of work finds. They are the same every time. In an optimised
/// build this takes about a second at most, on any board.
///
/// ```
/// use ttt_ai::{advise, ttt_core::{Board, Square}};
///
/// assert_eq!(advise("X../.../...".parse::<Board>()?).choices(), Square::B2.into());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[inline]
pub fn advise(position: impl Judged) -> Advice {
    advise_within(position, &mut Budget::unlimited())
}

/// The same as [`advise`], unless `budget` ends it sooner.
#[inline]
pub fn advise_within(position: impl Judged, budget: &mut Budget<'_>) -> Advice {
    Judge::new(budget).search(position, Goal::Move, ADVICE_WORK)
}

/// Proves the value of a position, or returns `None` if the budget runs out first.
///
/// Memory grows with the work done, to 200 MiB at most.
///
/// ```
/// use ttt_ai::{Budget, Value, solve, ttt_core::{MnkBoard, Rules}};
///
/// let board = MnkBoard::new(Rules::new(6, 6)?.with_line(4)?);
/// let solution = solve(board, &mut Budget::unlimited()).unwrap();
/// assert_eq!(solution.score.value(), Value::Win);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn solve(position: impl Judged, budget: &mut Budget<'_>) -> Option<Solution> {
    let solution = Judge::new(budget).solve(position);
    // The position itself counts as a node, even if it was only looked up.
    let _ = budget.visit(0);
    solution
}
