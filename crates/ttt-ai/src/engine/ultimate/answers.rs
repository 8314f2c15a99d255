//! The judge's questions and the levels' moves, as the engine for Ultimate answers them.

use ttt_core::{Square, SquareSet, UltimateBoard};

use super::{UltimateEngine, network::TRAINED};
use crate::{Advice, Budget, Score, engine::points::WINNING, score::best_by};

/// A search of a few plies needs only a small table.
const SMALL_TABLE_BITS: u32 = 10;

impl UltimateEngine<'_> {
    /// The score of a move that ends the game, or that lets the opponent win at once.
    pub(crate) fn quick_score(position: UltimateBoard, square: Square) -> Option<Score> {
        let next = position.play(square).ok()?;
        let is_lost = !next.winning_squares(next.turn()).is_empty();
        Score::at_end(next).or(is_lost.then_some(Score::win_in(1))).map(Score::for_last_move)
    }

    /// The moves that do not let the opponent win at once, or else all of them.
    pub(crate) fn resistance(position: UltimateBoard) -> SquareSet {
        best_by(position.legal_moves(), |square| {
            Self::quick_score(position, square).unwrap_or(Score::DRAW)
        })
    }

    pub(crate) fn advise(&mut self, position: UltimateBoard, budget: &mut Budget<'_>) -> Advice {
        let wins = position.winning_squares(position.turn());
        match Score::at_end(position).or(wins.first().map(|_| Score::win_in(1))) {
            Some(score) => Advice::scored(wins, score),
            None => self.deepen(position, budget).0,
        }
    }

    /// The most promising of these moves, unless they are all proved to lose.
    pub(crate) fn guess(
        &mut self,
        position: UltimateBoard,
        moves: SquareSet,
        budget: &mut Budget<'_>,
    ) -> Option<Square> {
        let mut best = moves.first();
        for depth in 1..=81 {
            let Some(scores) = self.score_moves(position, moves, depth, budget) else { break };
            let unrefuted = scores.into_iter().filter(|&(_, score)| score > -WINNING);
            best = Some(unrefuted.max_by_key(|&(_, score)| score)?.0);
        }
        best
    }

    /// The moves that score within `margin` points of the best, in a search of this many plies.
    pub(crate) fn good_moves(position: UltimateBoard, depth: i32, margin: i32) -> SquareSet {
        let mut engine = UltimateEngine::new(&TRAINED, SMALL_TABLE_BITS);
        let (moves, budget) = (position.legal_moves(), &mut Budget::unlimited());
        let scores = engine.score_moves(position, moves, depth, budget).unwrap_or_default();
        let best = scores.iter().map(|&(_, score)| score).max().unwrap_or(0);
        let good = scores.into_iter().filter(|&(_, score)| score >= best - margin);
        good.map(|(square, _)| square).collect()
    }
}
