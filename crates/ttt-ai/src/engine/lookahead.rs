//! A depth-limited search for any board. It finds what a player would see by looking a few plies
//! ahead.

use ttt_core::{Mark, Outcome, Position, Square, SquareSet};

use super::{
    exact::is_fully_solved,
    ordering::{MoveOrder, open_lines},
    table,
};
use crate::{Score, score::best_by};

/// Gives the score of a move, if it leads to a forced win or loss within `depth` plies. The move itself
/// counts as one of them.
#[inline]
pub(super) fn scorer(position: impl Position, depth: u8) -> impl Fn(Square) -> Option<Score> {
    assert!(depth <= 4, "further on, either player could prepare a fork");
    let rules = position.rules();
    let attacks = if depth < 4 || is_fully_solved(rules) || rules.is_misere() {
        position.legal_moves()
    } else {
        let open = open_lines(rules.lines(), position, !position.turn());
        open.filter(|needs| needs.len() <= 2).flatten().collect()
    };
    move |square| {
        let next = position.play(square).ok()?;
        let reply = table::score(next).or_else(|| search(next, depth, attacks))?;
        Some(reply.for_last_move().within(depth)).filter(|&score| score != Score::DRAW)
    }
}

/// The moves that win soonest within `depth` plies. If none wins, they are the moves that don't
/// lose in that time, and if all lose, those that lose most slowly.
pub(crate) fn best_moves(position: impl Position, depth: u8) -> SquareSet {
    let score = scorer(position, depth);
    best_by(position.legal_moves(), |square| score(square).unwrap_or(Score::DRAW))
}

/// Narrows moves that are equally good to those that a person would expect.
pub(crate) fn break_ties(position: impl Position, equals: SquareSet) -> SquareSet {
    let equals = blocks_first(position, equals);
    if position.rules().is_3x3() { equals } else { MoveOrder::of(position).best(equals) }
}

/// The same, but a large board keeps the moves that are nearly as promising, so that games vary.
pub(crate) fn natural_moves(position: impl Position, equals: SquareSet) -> SquareSet {
    if is_fully_solved(position.rules()) {
        return break_ties(position, equals);
    }
    MoveOrder::of(position).near_best(blocks_first(position, equals))
}

fn blocks_first(position: impl Position, equals: SquareSet) -> SquareSet {
    // Against a fork every move loses, but ignoring both threats would look like a blunder.
    let blocks = equals & position.winning_squares(position.turn().opponent());
    if !blocks.is_empty() && position.winning_squares(position.turn()).is_empty() {
        blocks
    } else {
        equals
    }
}

/// The score of a position that is won or lost in fewer than `depth` plies. `attacks` holds every move
/// with which the player to move could make a fork.
fn search(position: impl Position, depth: u8, attacks: SquareSet) -> Option<Score> {
    // Nobody can win if neither player would have enough marks for a line by then.
    let most_marks = position.marks(Mark::X).len().max(position.marks(Mark::O).len());
    if most_marks + usize::from(depth / 2) < position.rules().line().into() {
        return None;
    }
    // The player who makes the last move is the winner or, in misère, the loser.
    let mut score = if position.rules().is_misere() { Score::WON } else { Score::LOST };
    for plies in 0..depth {
        let winner = if score > Score::DRAW { position.turn() } else { position.turn().opponent() };
        if wins_within(position, winner, plies, attacks) {
            return Some(score);
        }
        score = score.for_last_move();
    }
    None
}

/// Whether `winner` can force a win within this many plies, whoever is to move. The levels ask this
/// so often that the set-up of the [deeper search](super::wins_within) would slow them by a quarter.
fn wins_within(position: impl Position, winner: Mark, plies: u8, attacks: SquareSet) -> bool {
    if position.outcome().is_some() || plies == 0 {
        return position.outcome() == Some(Outcome::Won(winner));
    }
    let mover = position.turn();
    if !position.winning_squares(mover).is_empty() {
        return mover == winner;
    }
    if plies == 1 && !position.rules().is_misere() {
        return false;
    }
    // Under a threat every move but a block loses at once, so only the blocks are searched.
    let threats = position.winning_squares(mover.opponent());
    let moves = match threats {
        SquareSet::EMPTY if mover == winner => position.legal_moves() & attacks,
        SquareSet::EMPTY => position.legal_moves(),
        _ => threats,
    };
    let mut results = moves.iter().map(|square| {
        position.play(square).is_ok_and(|next| wins_within(next, winner, plies - 1, attacks))
    });
    // The winner needs one move that wins. The loser must have no move that escapes.
    if mover == winner { results.any(|wins| wins) } else { results.all(|wins| wins) }
}
