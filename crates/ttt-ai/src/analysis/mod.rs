//! What can be said of a position, a move or a game. Every value here comes from the judge.

mod advice;
mod best_line;
mod blunder;
mod commentary;
mod estimate;
mod explanation;
mod mistake;
mod positions;
mod review;
mod reviewed;
mod setback;
mod slip;
mod tactic;

use std::cmp::Reverse;

use ttt_core::{Board, Square, SquareSet};

pub(crate) use self::advice::ADVICE_WORK;
pub use self::{
    advice::{advise, advise_within, solve},
    best_line::best_line,
    blunder::{Blunder, blunders},
    commentary::{Commentary, comment, hint, hint_preferring},
    estimate::{Estimate, estimate},
    explanation::Explanation,
    mistake::{Mistake, mistakes},
    positions::positions,
    review::{coach, review, review_with_progress},
    reviewed::{ReviewedMove, lost_after, turning_point},
    setback::Setback,
    slip::{Slip, slips},
    tactic::{Tactic, is_dead_draw, tactics},
};
use crate::{
    Budget, Judged, Score, Solution, Value,
    engine::{Goal, Judge},
    score::best_by,
};

/// The work that each position gets in the first round. It is chosen to be small enough that every
/// move on 11x11 gets its turn within about a second.
const FIRST_ROUND_WORK: u64 = 1_000_000;
/// That work is multiplied by this after each round.
const ROUND_GROWTH: u64 = 3;

/// What is proved about a position and each of its moves. Whatever is not proved is `None`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Analysis<P = Board> {
    position: P,
    /// The value, where a search has proved it.
    #[cfg_attr(feature = "serde", serde(skip))]
    proved: Option<Score>,
    moves: Vec<(Square, Option<Score>)>,
}

/// Values a position and each of its moves, as far as the budget goes.
///
/// ```
/// use ttt_ai::{Budget, Value, analyze, ttt_core::{Board, Square}};
///
/// let analysis = analyze("X../.../...".parse::<Board>()?, &mut Budget::unlimited());
/// assert_eq!(analysis.score().map(|score| score.value()), Some(Value::Draw));
/// assert_eq!(analysis.best(), Square::B2.into());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn analyze<P: Judged>(position: P, budget: &mut Budget<'_>) -> Analysis<P> {
    let mut judge = Judge::new(budget);
    let mut analysis = Analysis::shallow(position, &mut judge);
    for work in rounds() {
        if !analysis.deepen(&mut judge, work) {
            break;
        }
    }
    analysis
}

/// The work for one position in each round of proofs. It grows, so that one hard question can't use
/// up the budget before the easy ones are answered.
fn rounds() -> impl Iterator<Item = u64> {
    std::iter::successors(Some(FIRST_ROUND_WORK), |work| Some(work.saturating_mul(ROUND_GROWTH)))
}

impl<P: Judged> Analysis<P> {
    /// What is known without the solver. On a small board that is everything, and on a large one it
    /// is the short wins and losses.
    fn shallow(position: P, judge: &mut Judge<'_, '_>) -> Self {
        Self { position, proved: None, moves: judge.quick_scores(position) }
    }

    /// Spends this much work on the position, and shares as much again among the moves that have no
    /// score yet. It says whether another round could prove more.
    fn deepen(&mut self, judge: &mut Judge<'_, '_>, work: u64) -> bool {
        if self.unscored_moves() == 0 || judge.budget.is_exhausted() {
            return false;
        }
        if self.score().is_none()
            && let Some(solution) = judge.search(self.position, Goal::Proof, work).solution()
        {
            self.record_solution(solution);
        }
        let share = work / self.unscored_moves().max(1) as u64;
        for (square, score) in &mut self.moves {
            if score.is_none()
                && !judge.budget.is_exhausted()
                && let Ok(next) = self.position.play(*square)
            {
                *score = judge.search(next, Goal::Proof, share).score().map(Score::for_last_move);
            }
        }
        true
    }

    /// The best moves. In a loss of unknown length every move counts as best, but some may be known
    /// to lose quickly, and those are left out here.
    fn top_moves(&self) -> SquareSet {
        let top_score = self.moves().filter_map(|(_, score)| score).max();
        self.best().iter().filter(|&square| self.score_of(square) == top_score).collect()
    }

    /// Among equally good moves, the one with the most tactics is the easiest to explain.
    fn recommended(&self) -> Option<Square> {
        self.top_moves().iter().min_by_key(|&square| Reverse(tactics(self.position, square).len()))
    }

    /// How many moves have no score yet.
    fn unscored_moves(&self) -> usize {
        self.moves.iter().filter(|(_, score)| score.is_none()).count()
    }

    /// The moves that are not proved to lose.
    fn unrefuted(&self) -> SquareSet {
        let moves = self.moves().filter(|(_, score)| score.map(Score::value) != Some(Value::Loss));
        moves.map(|(square, _)| square).collect()
    }

    /// Gives this score to those of the `squares` that have none yet.
    fn record(&mut self, squares: SquareSet, new_score: Score) {
        for (_, score) in self.moves.iter_mut().filter(|(square, _)| squares.contains(*square)) {
            score.get_or_insert(new_score);
        }
    }

    /// Scores every move that has no score yet as a loss, because the position is proved lost.
    fn record_loss(&mut self) {
        self.record(self.position.legal_moves(), Score::untimed(Value::Loss));
    }

    /// Notes the position's value. That also scores the move that keeps the value, or every move if
    /// the position is lost.
    fn record_solution(&mut self, Solution { score, square }: Solution) {
        self.proved = Some(score);
        let is_lost = score.value() == Value::Loss;
        self.record(if is_lost { self.position.legal_moves() } else { square.into() }, score);
    }

    /// Scores the move on `square` from `next`, the score of the position after it.
    fn record_move_value(&mut self, square: Square, next: Score) {
        self.record(square.into(), Score::untimed(-next.value()));
    }

    /// The position that was analysed.
    pub const fn position(&self) -> P {
        self.position
    }

    /// The position's score for the player to move. It is `None` if it is not proved, and also in a
    /// finished game.
    pub fn score(&self) -> Option<Score> {
        let best = self.moves.iter().filter_map(|&(_, score)| score).max()?;
        let is_settled = best.value() == Value::Win || self.unscored_moves() == 0;
        if is_settled { Some(best) } else { self.proved }
    }

    /// Each legal move in reading order, with its score for the player who makes it.
    pub fn moves(&self) -> impl Iterator<Item = (Square, Option<Score>)> + Clone {
        self.moves.iter().copied()
    }

    /// The score of one move, if it is legal and proved.
    pub fn score_of(&self, square: Square) -> Option<Score> {
        self.moves().find(|&(at, _)| at == square)?.1
    }

    /// The best moves: the quickest wins, or else the draws, or else the slowest losses. If the
    /// length of the game is unknown, they are the moves that are proved to keep its value. If the
    /// value is unknown, there are none.
    pub fn best(&self) -> SquareSet {
        match self.score() {
            None => SquareSet::EMPTY,
            Some(score) if score == Score::untimed(Value::Loss) => self.position.legal_moves(),
            Some(_) => best_by(self.position.legal_moves(), |square| self.score_of(square)),
        }
    }
}
