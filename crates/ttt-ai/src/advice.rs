use ttt_core::{MnkBoard, Position, SquareSet};

use crate::{
    Budget, Score, exact,
    lookahead::{self, HARD_SIGHT, break_ties},
    score::best_by,
    solver::Solver,
    table,
};

/// The work that goes into a move on a large board: from half a second to one.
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
    /// A finished game has its result, in 0 plies.
    pub const fn score(self) -> Option<Score> {
        self.score
    }
}

/// The best moves that a fixed amount of work finds, so the same every time. In an optimised build
/// that takes about a second at most, on any board.
#[inline]
pub fn advise(position: impl Position) -> Advice {
    look_up(position).unwrap_or_else(|| search(position.into(), &mut Budget::work(WORK)))
}

/// The advice on a board that is fully solved.
#[inline]
pub(crate) fn look_up(position: impl Position) -> Option<Advice> {
    let score = exact::score(position)?;
    let best = table::traps(position).unwrap_or_else(|| {
        best_by(position.legal_moves(), |square| exact::score_of(position, square))
    });
    Some(Advice { choices: break_ties(position, best), score: Some(score) })
}

/// Looks a few moves ahead, which finds the quickest wins, and then lets the solver go deeper.
pub(crate) fn search(position: MnkBoard, budget: &mut Budget<'_>) -> Advice {
    let sensible = lookahead::choices(position, HARD_SIGHT);
    let seen = sensible.first().and_then(|square| lookahead::score(position, square, HARD_SIGHT));
    if let Some(score) = seen.or(Score::at_end(position)) {
        return Advice { choices: break_ties(position, sensible), score: Some(score) };
    }
    let (choices, value) = Solver::new(position.rules()).choose(position, sensible, budget);
    Advice { choices, score: value.map(Score::untimed) }
}
