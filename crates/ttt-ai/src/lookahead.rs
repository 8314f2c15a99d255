//! What a player sees who looks a few moves ahead, on any board.

use ttt_core::{Mark, Outcome, Position, Square, SquareSet};

use crate::{Score, exact, score::best_by};

/// The score of a move if it ends the game by force within `sight` plies, itself included.
pub(crate) fn score(position: impl Position, square: Square, sight: u8) -> Option<Score> {
    let next = position.play(square).ok()?;
    let score = exact::score(next).or_else(|| search(next, sight))?.for_last_move().within(sight);
    (score != Score::DRAW).then_some(score)
}

/// The quickest wins within `sight` plies, else the moves that don't lose in that time, else the
/// slowest losses.
pub(crate) fn choices(position: impl Position, sight: u8) -> SquareSet {
    let seen = |square| score(position, square, sight).unwrap_or(Score::DRAW);
    best_by(position.legal_moves(), seen)
}

/// The score of a position that is won or lost in fewer than `sight` plies.
fn search(position: impl Position, sight: u8) -> Option<Score> {
    // The player who makes the last move is the winner or, in misère, the loser.
    let mut score = if position.rules().is_misere() { Score::WON } else { Score::LOST };
    for plies in 0..sight {
        let winner = if score > Score::DRAW { position.turn() } else { position.turn().opponent() };
        if wins_within(position, winner, plies) {
            return Some(score);
        }
        score = score.for_last_move();
    }
    None
}

fn wins_within(position: impl Position, winner: Mark, plies: u8) -> bool {
    if position.outcome().is_some() || plies == 0 {
        return position.outcome() == Some(Outcome::Won(winner));
    }
    let mover = position.turn();
    if !position.winning_squares(mover).is_empty() {
        return mover == winner;
    } else if plies == 1 && !position.rules().is_misere() {
        return false;
    }
    // Under a threat every move but a block loses at once, so only blocks need a look.
    let threats = position.winning_squares(mover.opponent());
    let moves = if threats.is_empty() { position.legal_moves() } else { threats };
    let wins =
        |square| position.play(square).is_ok_and(|next| wins_within(next, winner, plies - 1));
    if mover == winner { moves.iter().any(wins) } else { moves.iter().all(wins) }
}
