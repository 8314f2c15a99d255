//! The opponent in the course's test, which tries one kind of trap in each game.

use std::collections::BTreeSet;

use ttt_core::{MnkBoard, Position, SquareSet, variant::VariantPosition};

use crate::rule::Rule;

/// Each position, up to symmetry, in which a player who follows the rules has a second move to make.
/// As X, that is after each kind of reply. As O, it is before each kind of fork.
pub fn all() -> BTreeSet<MnkBoard> {
    let start = MnkBoard::default();
    let replies = |board: MnkBoard| board.successors().map(|(_, next)| next);
    let as_x = by_the_rules(start).flat_map(replies);
    let as_o = replies(start).flat_map(by_the_rules).flat_map(replies);
    let forks =
        as_o.filter(|&board| matches!(Rule::first_to_fit(board), Some((Rule::StopFork, _))));
    as_x.chain(forks).map(Position::canonical).collect()
}

/// The position in which the game for this trap begins, after the opponent's first move if that
/// comes first.
pub fn start(trap: MnkBoard) -> Option<MnkBoard> {
    let empty = MnkBoard::default();
    if trap.turn() == empty.turn() {
        return Some(empty);
    }
    empty.play(move_towards(empty.into(), trap).first()?).ok()
}

/// The moves that lead to the trap, or else those of `perfect`.
pub fn move_towards(position: VariantPosition, trap: MnkBoard) -> SquareSet {
    let steps = position.mnk().into_iter().flat_map(Position::successors);
    let moves: SquareSet =
        steps.filter(|&(_, next)| leads_to(next, trap)).map(|(at, _)| at).collect();
    if moves.is_empty() { ttt_ai::advise(position).choices() } else { moves }
}

/// Whether the player whom the trap is for may get there by following the rules.
fn leads_to(board: MnkBoard, trap: MnkBoard) -> bool {
    if board.move_count() >= trap.move_count() {
        board.canonical() == trap
    } else if board.turn() == trap.turn() {
        by_the_rules(board).any(|next| leads_to(next, trap))
    } else {
        board.successors().any(|(_, next)| leads_to(next, trap))
    }
}

/// The position after each move that the rules allow.
pub fn by_the_rules(board: MnkBoard) -> impl Iterator<Item = MnkBoard> {
    let moves = Rule::first_to_fit(board).into_iter().flat_map(|(_, moves)| moves);
    moves.filter_map(move |square| board.play(square).ok())
}
