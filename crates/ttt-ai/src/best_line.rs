use ttt_core::{Position, Square};

use crate::{
    Budget, Value, advise, exact,
    lookahead::{self, HARD_SIGHT, careful},
    solver::Solver,
};

/// How a won or lost position plays out: the moves to the end, the winner keeping the win and the
/// loser resisting. `None` for a draw, or if the budget runs out.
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
pub fn best_line(position: impl Position, budget: &mut Budget<'_>) -> Option<Vec<Square>> {
    let mut position = position.into();
    let mut solver = Solver::new(position.rules());
    let score = exact::score(position).or_else(|| Some(solver.solve(position, budget)?.score))?;
    let winner = match score.value() {
        Value::Win => position.turn(),
        Value::Loss => position.turn().opponent(),
        Value::Draw => return None,
    };
    let mut line = Vec::new();
    while position.outcome().is_none() {
        let obvious = careful(position, HARD_SIGHT).first()?;
        let square = if exact::is_fully_solved(position.rules()) {
            advise(position).choices().first()?
        } else if position.turn() != winner
            || lookahead::score(position, obvious, HARD_SIGHT).is_some()
        {
            obvious
        } else {
            solver.solve(position, budget)?.square?
        };
        position = position.play(square).ok()?;
        line.push(square);
    }
    Some(line)
}
