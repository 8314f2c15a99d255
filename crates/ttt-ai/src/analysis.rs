use ttt_core::{Board, Position, Square, SquareSet};

use crate::{
    Budget, Score, Value, exact,
    lookahead::{self, HARD_SIGHT},
    score::best_by,
    solver::Solver,
};

/// The work that each position gets in the first round: a few milliseconds.
const FIRST_SLICE: u64 = 1_000_000;
/// About what it costs to look [`HARD_SIGHT`] moves ahead, for each pair of empty squares.
const LOOKAHEAD_WORK: usize = 50;

/// What is proved about a position and each of its moves. Whatever is not proved is `None`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Analysis<P = Board> {
    position: P,
    /// The value, where a search has proved it.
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
pub fn analyze<P: Position>(position: P, budget: &mut Budget<'_>) -> Analysis<P> {
    let mut analyses = [Analysis::glance(position, budget)];
    deepen(&mut analyses, budget);
    let [analysis] = analyses;
    analysis
}

/// Proves what it can of all these, in rounds of growing effort, so that a hard question can't
/// starve the easy ones.
pub(crate) fn deepen<P: Position>(analyses: &mut [Analysis<P>], budget: &mut Budget<'_>) {
    let is_open = |analysis: &&mut Analysis<P>| analysis.moves.iter().any(|m| m.1.is_none());
    let (mut solver, mut slice) = (None, FIRST_SLICE);
    while analyses.iter_mut().any(|analysis| is_open(&analysis)) {
        // A game's later positions are easier, and what they prove helps with the earlier ones.
        for analysis in analyses.iter_mut().rev().filter(is_open) {
            if budget.spend(0).is_err() {
                return;
            }
            let solver = solver.get_or_insert_with(|| Solver::new(analysis.position.rules()));
            analysis.search(solver, budget, slice);
        }
        slice = slice.saturating_mul(3);
    }
}

impl<P: Position> Analysis<P> {
    /// What is known without the solver: everything on a small board, else the short wins.
    pub(crate) fn glance(position: P, budget: &mut Budget<'_>) -> Self {
        let work = position.legal_moves().len().pow(2) * LOOKAHEAD_WORK;
        let sight = if budget.spend(work).is_ok() { HARD_SIGHT } else { 1 };
        let score = |(square, next): (Square, P)| {
            let known = Score::at_end(next).or_else(|| exact::score(next));
            let known = known.map(Score::for_last_move);
            (square, known.or_else(|| lookahead::score(position, square, sight)))
        };
        Self { position, proved: None, moves: position.successors().map(score).collect() }
    }

    /// Spends up to `slice` on the position, and as much again on its moves.
    fn search(&mut self, solver: &mut Solver, budget: &mut Budget<'_>, slice: u64) {
        if self.score().is_none()
            && let Some(solution) = budget.lend(slice, |b| solver.solve(self.position.into(), b))
        {
            self.proved = Some(solution.score);
            for (square, score) in &mut self.moves {
                if solution.score.value() == Value::Loss || solution.square == Some(*square) {
                    score.get_or_insert(solution.score);
                }
            }
        }
        let open = self.moves.iter().filter(|(_, score)| score.is_none()).count() as u64;
        for ((_, score), (_, next)) in self.moves.iter_mut().zip(self.position.successors()) {
            if score.is_none() {
                let solution = budget.lend(slice / open, |b| solver.solve(next.into(), b));
                *score = solution.map(|solution| solution.score.for_last_move());
            }
        }
    }

    /// Takes in the value that was proved for the position after `square`.
    pub(crate) fn learn(&mut self, square: Square, next: Option<Score>) {
        for (_, score) in self.moves.iter_mut().filter(|(at, _)| *at == square) {
            *score = score.or(next.map(|next| Score::untimed(next.for_last_move().value())));
        }
    }

    /// The position that was analysed.
    pub const fn position(&self) -> P {
        self.position
    }

    /// The position's score for the player to move. `None` also in a finished game.
    pub fn score(&self) -> Option<Score> {
        let best = self.moves.iter().filter_map(|&(_, score)| score).max()?;
        let is_settled = best.value() == Value::Win || self.moves.iter().all(|m| m.1.is_some());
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

    /// The quickest wins, else the draws, else the slowest losses. Where the length of the game
    /// is unknown, the moves proved to keep its value; where the value is unknown, none.
    pub fn best(&self) -> SquareSet {
        match self.score() {
            None => SquareSet::EMPTY,
            Some(score) if score == Score::untimed(Value::Loss) => self.position.legal_moves(),
            Some(_) => best_by(self.position.legal_moves(), |square| self.score_of(square)),
        }
    }
}
