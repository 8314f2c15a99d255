use ttt_core::{MnkBoard, Position, Square, SquareSet};

use crate::{
    Budget, Score, Value, exact,
    level::{HARD_SIGHT, break_ties, careful},
    lookahead,
    score::best_by,
    solver::Solver,
    table,
};

/// The work that goes into a move on a large board: about half a second.
const WORK: u64 = 100_000_000;

/// The moves that [`Level::Perfect`](crate::Level::Perfect) would choose from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Advice {
    choices: SquareSet,
    score: Option<Score>,
}

impl Advice {
    /// The moves, all equally good. There are none in a finished game.
    pub const fn choices(self) -> SquareSet {
        self.choices
    }

    /// The score that they keep, if it is proved. If not, they are only the best that was found.
    pub const fn score(self) -> Option<Score> {
        self.score
    }
}

/// The best moves that a fixed amount of work finds, so the same every time: within about a
/// second on any board, and [exact](crate::is_exact) on small ones.
#[inline]
pub fn advise(position: impl Position) -> Advice {
    let score = exact::score(position);
    let best = table::traps(position).or_else(|| {
        score.map(|_| best_by(position.legal_moves(), |square| exact::score_of(position, square)))
    });
    match best {
        Some(best) => Advice { choices: break_ties(position, best), score },
        None => search(position.into()),
    }
}

fn search(position: MnkBoard) -> Advice {
    let sensible = lookahead::choices(position, HARD_SIGHT);
    let seen = sensible.first().and_then(|square| lookahead::score(position, square, HARD_SIGHT));
    if let Some(score) = seen.or(Score::at_end(position)) {
        return Advice { choices: break_ties(position, sensible), score: Some(score) };
    }
    let mut solver = Solver::new(position.rules());
    let (choices, value) = solver.choose(position, sensible, &mut Budget::work(WORK));
    Advice { choices, score: value.map(Score::untimed) }
}

/// How a won or lost position plays out: the moves to the end, the winner keeping the win and the
/// loser resisting. `None` for a draw, or if the budget runs out.
///
/// Where scores are [exact](crate::is_exact), both sides play their best.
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
    let winner = match solver.solve(position, budget)?.score.value() {
        Value::Win => position.turn(),
        Value::Loss => position.turn().opponent(),
        Value::Draw => return None,
    };
    let mut line = Vec::new();
    while position.outcome().is_none() {
        let obvious = careful(position, HARD_SIGHT).first()?;
        let square = if exact::is_exact(position.rules()) {
            advise(position).choices.first()?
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
