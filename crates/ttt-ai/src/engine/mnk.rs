//! The engine for m,n,k games.
//!
//! The engine puts a question to these sources in order, and stops at the first that answers it:
//!
//! 1. [`table`] knows 3x3, which is solved at compile time.
//! 2. [`exact`] solves the other small boards when it is first asked about them.
//! 3. [`lookahead`] searches any board a few moves ahead.
//! 4. [`prover`](super::prover) searches any board to the end, as far as the budget allows. It shares the budget
//!    between the [`solver`](super::solver) and the [`tactical`](super::tactical) search.
//!
//! The first two cost the budget nothing. If no source can prove a value, the tactical search or
//! else [`ordering`](super::ordering) still picks a move.

use ttt_core::{MnkBoard, Position, Square, SquareSet};

use super::{
    Advice, exact,
    lookahead::{self, break_ties},
    prover::{Goal, Prover},
    table,
};
use crate::{Budget, Score, Value, score::best_by};

/// The plies that `hard` sees. The engine itself looks this far before it calls the solver.
pub(crate) const HARD_DEPTH: u8 = 4;
/// What it costs the budget to look that far ahead: for each empty square, or in misère for each
/// pair of them. These are estimates from the time that it takes on 15x15.
const LOOKAHEAD_WORK: usize = 250;
const MISERE_LOOKAHEAD_WORK: usize = 50;
/// When every move but one loses at once, the search can't change the move, and only adds a score
/// if it proves one. So it is given a tenth of the work of a move.
const FORCED_WORK: u64 = 6_000_000;

/// Gives the score of a move, where that is known without the solver.
pub(super) fn quick_scorer(
    position: MnkBoard,
    budget: &mut Budget<'_>,
) -> impl Fn(Square) -> Option<Score> {
    let look_ahead = lookahead::scorer(position, affordable_depth(position, budget));
    move |square| exact::score_of(position, square).or_else(|| look_ahead(square))
}

/// The best moves that the budget finds, proved or not. The prover takes any win that it finds,
/// whereas looking ahead finds the quickest, so that comes first.
#[inline]
pub(super) fn search(
    prover: &mut Prover,
    position: MnkBoard,
    goal: Goal,
    budget: &mut Budget<'_>,
) -> Advice {
    if let Some(advice) = look_up(position) {
        return advice;
    } else if goal == Goal::Proof {
        return prover.choose(position, position.legal_moves(), goal, budget);
    }
    let mut depth = affordable_depth(position, budget);
    // Looking ahead is so quick that even a player with no time left does it.
    if goal == Goal::Play && !position.rules().is_misere() {
        depth = HARD_DEPTH;
    }
    let candidates = lookahead::best_moves(position, depth);
    if let Some(score) = candidates.first().and_then(lookahead::scorer(position, depth)) {
        return Advice::scored(break_ties(position, candidates), score);
    }
    let work = match goal {
        Goal::Play if candidates.len() == 1 => 0,
        Goal::Move if candidates.len() == 1 => FORCED_WORK,
        _ => u64::MAX,
    };
    budget.lend(work, |budget| prover.choose(position, candidates, goal, budget))
}

/// The most promising of these moves, which is only a guess. It is `None` if they are all proved to
/// lose.
///
/// The searches assume that every other move loses, which may be false here. So this has a prover of
/// its own, and what that learns is never used again.
pub(super) fn guess(
    position: MnkBoard,
    moves: SquareSet,
    budget: &mut Budget<'_>,
) -> Option<Square> {
    if moves.is_empty() || !position.winning_squares(position.turn()).is_empty() {
        return moves.first();
    }
    let advice = Prover::default().choose(position, moves, Goal::Move, budget);
    let square = (advice.choices & moves).first().or(break_ties(position, moves).first());
    square.filter(|_| advice.score.map(Score::value) != Some(Value::Loss))
}

/// Charges the budget for looking ahead, and returns how many plies that buys. Even a budget
/// that has run out gets one ply, so that a win in one is never missed.
fn affordable_depth(position: MnkBoard, budget: &mut Budget<'_>) -> u8 {
    let empty = position.legal_moves().len();
    let work = empty
        * if position.rules().is_misere() { empty * MISERE_LOOKAHEAD_WORK } else { LOOKAHEAD_WORK };
    if budget.can_afford(work) && budget.spend(work).is_ok() { HARD_DEPTH } else { 1 }
}

/// The moves with which a lost player holds out longest, as far as can be seen without the solver.
pub(super) fn best_resistance(position: impl Position) -> SquareSet {
    match look_up(position) {
        Some(advice) => advice.choices,
        None => break_ties(position, lookahead::best_moves(position, HARD_DEPTH)),
    }
}

/// The answer in a finished game, or on a board that is fully solved.
#[inline]
fn look_up(position: impl Position) -> Option<Advice> {
    let score = exact::score(position)?;
    let best = table::traps(position).unwrap_or_else(|| {
        best_by(position.legal_moves(), |square| exact::score_of(position, square))
    });
    Some(Advice::scored(break_ties(position, best), score))
}
