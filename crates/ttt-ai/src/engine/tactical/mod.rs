//! Finds good moves, and wins, from the threats that each square would make. It does not play
//! misère.
//!
//! The [`search`] is a heuristic one, and only picks moves. When it believes that a move wins,
//! [`proof`] plays the win out against every defence, and only then is the move called a win.

mod board;
mod geometry;
mod history;
mod pattern;
mod points;
mod proof;
mod search;
mod shape;
mod transposition;

use std::{cmp::Reverse, collections::HashSet};

use ttt_core::{MnkBoard, Position, Rules, Square, SquareSet};

use self::{
    board::PositionId,
    points::{INFINITY, WINNING, Window},
    proof::ThreatProof,
    search::{AlphaBeta, Expectation, ONE_PLY, late_move_reduction},
};
use crate::{Budget, budget::Exhausted};

/// The opening lasts until the board has this many marks.
const OPENING_MARKS: i32 = 4;
/// In the opening, a move that scores within this many points of the best counts as equally good.
const OPENING_MARGIN: i32 = 6;
/// What it costs the budget to set up the root position.
const SET_UP_WORK: usize = 5_000;

/// The tactical search for one set of rules. What it learns from one position helps it with the
/// next.
pub(super) struct TacticalSearch {
    search: AlphaBeta,
    /// The positions that are proved to be won for the player to move.
    known_wins: HashSet<PositionId>,
}

/// The progress of an iterative deepening search of one position, so that it can be resumed.
pub(super) struct Deepening {
    position: MnkBoard,
    /// The moves in the order that they are searched, with the best first.
    moves: Vec<RootMove>,
    /// The number of iterations that are complete.
    plies: i32,
    /// The best moves so far.
    pub(super) best: SquareSet,
}

struct RootMove {
    square: Square,
    /// Its score when it was last searched, or `-INFINITY` if it fell short of the best moves.
    score: i32,
}

/// What the tactical search has proved about a position.
pub(super) enum Proved {
    /// The player to move wins by playing this square.
    WinsAt(Square),
    /// The player to move loses.
    Lost,
    /// The search has gone as deep as it can without proving anything.
    Nothing,
}

impl Deepening {
    pub(super) fn new(position: MnkBoard) -> Self {
        Self { position, moves: Vec::new(), plies: 0, best: SquareSet::EMPTY }
    }
}

impl TacticalSearch {
    pub(super) fn new(rules: Rules) -> Self {
        Self { search: AlphaBeta::new(rules), known_wins: HashSet::new() }
    }

    /// Searches `candidates` ever deeper, until something is proved or the budget runs out.
    ///
    /// Every other move must be known to lose, and no candidate may complete a line.
    pub(super) fn resume(
        &mut self,
        root: &mut Deepening,
        candidates: SquareSet,
        budget: &mut Budget<'_>,
    ) -> Result<Proved, Exhausted> {
        budget.spend(SET_UP_WORK)?;
        self.search.set_root(root.position);
        if root.moves.is_empty() {
            root.moves = candidates.iter().map(|square| RootMove { square, score: 0 }).collect();
            root.moves.sort_by_key(|root_move| Reverse(self.search.priority(0, root_move.square)));
        }
        root.moves.retain(|root_move| candidates.contains(root_move.square));
        root.best &= candidates;
        let empty_squares = root.position.legal_moves().len();
        let max_plies = 2 * i32::try_from(empty_squares).expect("a board is small");
        while root.plies < max_plies {
            let score = self.iterate(root, budget)?;
            root.plies += 1;
            let best = root.moves[0].square;
            if score >= WINNING && self.proof().wins_with(0, best, root.plies, budget)? {
                return Ok(Proved::WinsAt(best));
            }
            if score <= -WINNING && self.proof().loses_with(0, candidates, root.plies, budget)? {
                return Ok(Proved::Lost);
            }
        }
        Ok(Proved::Nothing)
    }

    fn proof(&mut self) -> ThreatProof<'_> {
        ThreatProof { search: &mut self.search, known_wins: &mut self.known_wins }
    }

    /// Searches the moves one ply deeper than before, and returns the best score.
    fn iterate(&mut self, root: &mut Deepening, budget: &mut Budget<'_>) -> Result<i32, Exhausted> {
        let is_opening = self.search.boards[0].mark_count < OPENING_MARKS;
        let margin = if is_opening { OPENING_MARGIN } else { 0 };
        let depth = root.plies * ONE_PLY;
        let mut best_score = -INFINITY;
        for index in 0..root.moves.len() {
            let expectation = match i32::try_from(index).expect("a board is small") {
                0 => Expectation::Best,
                tried => Expectation::Worse { reduction: late_move_reduction(tried, root.plies) },
            };
            let window = Window::FULL.raised_to(best_score - margin);
            self.search.play(0, root.moves[index].square, budget)?;
            let score = self.search.score_last_move(1, depth, expectation, window, budget)?;
            root.moves[index].score = if score > window.alpha { score } else { -INFINITY };
            if score > best_score {
                best_score = score;
                root.moves[..=index].rotate_right(1);
            }
            // The budget may end in the middle of an iteration, so the best move is noted at once.
            // In the opening all the near equals are wanted, and those are known only at the end.
            if !is_opening || index + 1 == root.moves.len() {
                root.best = root.moves[..=index]
                    .iter()
                    .filter(|root_move| root_move.score >= best_score - margin)
                    .map(|root_move| root_move.square)
                    .collect();
            }
            if best_score >= WINNING {
                break;
            }
        }
        Ok(best_score)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        Rng, Score, Value,
        engine::{
            exact,
            solver::{Root, Solver},
        },
    };

    /// The solver is a fair judge. It has no part in this search, and is itself tested against
    /// negamax.
    fn value(position: MnkBoard, solver: &mut Solver) -> Value {
        if let Some(score) = exact::score(position).or(Score::at_end(position)) {
            return score.value();
        }
        let mut root = Root::new(position, position.legal_moves());
        solver.resume(&mut root, &mut Budget::unlimited());
        root.value().unwrap()
    }

    /// The position after this many random moves, or fewer if the game ends.
    fn random_position(rules: Rules, moves: usize, rng: &mut Rng) -> MnkBoard {
        let mut position = MnkBoard::new(rules);
        for _ in 0..moves {
            let Some(square) = rng.pick(position.legal_moves()) else { break };
            position = position.play(square).unwrap();
        }
        position
    }

    #[test]
    fn the_solver_confirms_every_proved_win_and_loss() {
        let mut rng = Rng::new(1);
        let mut wins = 0;
        let mut losses = 0;
        for (width, height, line) in
            [(4, 4, 3), (4, 4, 4), (5, 3, 4), (5, 5, 4), (6, 5, 4), (7, 4, 4), (7, 6, 5), (9, 4, 6)]
        {
            let rules = Rules::new(width, height).unwrap().with_line(line).unwrap();
            let mut tactical = TacticalSearch::new(rules);
            let mut solver = Solver::new(rules);
            for moves in (2..rules.area() - 3).cycle().take(150) {
                let position = random_position(rules, moves, &mut rng);
                if position.outcome().is_some()
                    || !position.winning_squares(position.turn()).is_empty()
                {
                    continue;
                }
                let root = &mut Deepening::new(position);
                let budget = &mut Budget::work(500_000);
                let lost = match tactical.resume(root, position.legal_moves(), budget) {
                    Ok(Proved::WinsAt(square)) => {
                        wins += 1;
                        position.play(square).unwrap()
                    }
                    Ok(Proved::Lost) => {
                        losses += 1;
                        position
                    }
                    Ok(Proved::Nothing) | Err(Exhausted) => continue,
                };
                assert_eq!(value(lost, &mut solver), Value::Loss, "{position:?}");
            }
        }
        assert!(wins > 100 && losses > 20, "{wins} wins and {losses} losses");
    }

    /// The search is seldom wrong about a win, so the proof is also given moves at random.
    #[test]
    fn no_move_is_proved_to_win_unless_it_does() {
        let rules = Rules::new(6, 5).unwrap().with_line(4).unwrap();
        let mut tactical = TacticalSearch::new(rules);
        let mut solver = Solver::new(rules);
        let mut rng = Rng::new(2);
        let mut proved = 0;
        let mut unproved = 0;
        for _ in 0..60 {
            let mut position = MnkBoard::new(rules);
            while let Some(square) = rng.pick(position.legal_moves())
                && position.winning_squares(position.turn()).is_empty()
            {
                tactical.search.set_root(position);
                position = position.play(square).unwrap();
                if tactical.proof().wins_with(0, square, 6, &mut Budget::unlimited()).unwrap() {
                    assert_eq!(value(position, &mut solver), Value::Loss, "{position:?}");
                    proved += 1;
                } else {
                    unproved += 1;
                }
            }
        }
        assert!(proved > 30 && unproved > 30, "{proved} proved and {unproved} not");
    }
}
