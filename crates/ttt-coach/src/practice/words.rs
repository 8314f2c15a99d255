//! The five rules in words for a child of seven. No square is named, since the board shows it.

use ttt_core::{MnkBoard, Position, Square};

use crate::{
    Annotation,
    rule::{Rule, can_spoil_forks, forks, lines_with},
};

/// The one sentence of a rule's lesson, or of the test.
pub const fn sentence(rule: Option<Rule>) -> &'static str {
    match rule {
        Some(Rule::Win) => "When you have two in a line, take the third square and win.",
        Some(Rule::Block) => {
            "If you can't win, and they have two in a line, take the third square."
        }
        Some(Rule::Fork) => {
            "With nothing to win or block, look for a fork: one move that gives you two ways to win."
        }
        Some(Rule::StopFork) => {
            "If they could make a fork, spoil it, or make two in a line so they are too busy blocking to make it."
        }
        Some(Rule::BestSquare) => {
            "If no other rule fits, take the centre, or else a corner, or else a side."
        }
        None => "Use the first rule that fits, and don't lose: it is fine if nobody wins.",
    }
}

/// Says how a move follows the rule that fits, if it does. `subject` is what the move is called.
pub fn explain(board: MnkBoard, square: Square, subject: &str) -> Option<Annotation> {
    let (rule, _) = Rule::first_to_fit(board).filter(|(_, moves)| moves.contains(square))?;
    let (mover, other) = (board.turn(), !board.turn());
    let lines = |mark, square, marks| {
        lines_with(board, mark, square, marks).into_iter().map(move |line| (mark, line))
    };
    let pair = |mark| lines(mark, square, 2).take(1).collect();
    let (text, lit): (_, Vec<_>) = match rule {
        Rule::Win => (format!("{subject} makes three in a line."), pair(mover)),
        Rule::Block => (format!("{other} has two in a line. {subject} blocks it."), pair(other)),
        Rule::Fork => (
            format!("{subject} gives you two ways to win. {other} can block only one."),
            lines(mover, square, 1).collect(),
        ),
        Rule::StopFork if forks(board.play(square).ok()?, other).is_empty() => (
            format!("{other} wants a fork with these lines. {subject} spoils it."),
            forks(board, other).iter().flat_map(|fork| lines(other, fork, 1)).collect(),
        ),
        Rule::StopFork => {
            let why =
                if can_spoil_forks(board) { "" } else { "There are too many forks to spoil. " };
            let text = format!("{why}{subject} makes {other} block on a square that is no fork.");
            (text, lines(mover, square, 1).collect())
        }
        Rule::BestSquare => match (square.row(), square.column()) {
            (1, 1) => (format!("{subject} takes the centre."), vec![]),
            (1, _) | (_, 1) => (format!("Only sides are left. {subject} takes one."), vec![]),
            _ => (format!("The centre is gone. {subject} takes a corner."), vec![]),
        },
    };
    Some(Annotation { text, star: Some(square), lit, ..Annotation::default() })
}
