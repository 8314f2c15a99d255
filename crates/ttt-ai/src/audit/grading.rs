//! Compares a move with the best play, on a board that is fully solved.

use ttt_core::{Mark, Position, Square};

use crate::{Score, Value, engine::exact};

/// The side that loses with best play, if either does.
pub(super) fn loser(position: impl Position) -> Option<Mark> {
    match exact::score(position)?.value() {
        Value::Win => Some(position.turn().opponent()),
        Value::Loss => Some(position.turn()),
        Value::Draw => None,
    }
}

/// Whether the move gives away a win or a draw.
pub(super) fn is_misplay(position: impl Position, square: Square) -> bool {
    exact::score_of(position, square).map(Score::value) < exact::score(position).map(Score::value)
}

/// Whether the move wins, but not as soon as another would.
pub(super) fn is_slow_win(position: impl Position, square: Square) -> bool {
    let score = exact::score_of(position, square);
    score.map(Score::value) == Some(Value::Win) && score < exact::score(position)
}
