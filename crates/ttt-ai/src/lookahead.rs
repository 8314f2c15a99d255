//! What a player sees who looks a few moves ahead, on any board.

use ttt_core::{Mark, Outcome, Position, Square, SquareSet};

use crate::{Score, exact, promise::Promise, score::best_by};

pub(crate) const MEDIUM_SIGHT: u8 = 2;
pub(crate) const HARD_SIGHT: u8 = 4;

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

/// The choices of `Medium` and `Hard`.
pub(crate) fn careful(position: impl Position, sight: u8) -> SquareSet {
    break_ties(position, choices(position, sight))
}

/// Narrows moves that are equally good to those that a person would expect.
pub(crate) fn break_ties(position: impl Position, equals: SquareSet) -> SquareSet {
    // Every move loses to a fork, but ignoring both threats would look like a blunder.
    let blocks = equals & position.winning_squares(position.turn().opponent());
    let can_win = || !position.winning_squares(position.turn()).is_empty();
    let equals = if blocks.is_empty() || can_win() { equals } else { blocks };
    if position.rules().is_3x3() { equals } else { Promise::of(position).best(equals) }
}

/// The score of a position that is won or lost in fewer than `sight` plies.
fn search(position: impl Position, sight: u8) -> Option<Score> {
    // X has the most marks, and early on even X has too few for a line so soon.
    if position.marks(Mark::X).len() + usize::from(sight / 2) < position.rules().line().into() {
        return None;
    }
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
