//! The five rules in words for a child of seven. No square is named, since the board shows it.

use ttt_core::{MnkBoard, Position, Square};

use crate::{
    Annotation,
    rule::{Rule, can_spoil_forks, forks, threatening_lines},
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
pub fn explain(board: MnkBoard, square: Square, subject: &str) -> Option<(Rule, Annotation)> {
    let (rule, _) = Rule::first_to_fit(board).filter(|(_, moves)| moves.contains(square))?;
    let (mover, other) = (board.turn(), !board.turn());
    let line_of = |mark| {
        let mut lines = board.rules().lines();
        lines.find(|&line| line - board.marks(mark) == square.into()).map(|line| (mark, line))
    };
    let own_lines = threatening_lines(board, mover, square).map(|line| (mover, line));
    let dangers = forks(board, other).iter().flat_map(|fork| threatening_lines(board, other, fork));
    let (text, lit): (_, Vec<_>) = match rule {
        Rule::Win => (format!("{subject} makes three in a line."), Vec::from_iter(line_of(mover))),
        Rule::Block => (
            format!("{other} has two in a line. {subject} blocks it."),
            Vec::from_iter(line_of(other)),
        ),
        Rule::Fork => (
            format!("{subject} gives you two ways to win. {other} can block only one."),
            own_lines.collect(),
        ),
        Rule::StopFork if forks(board.play(square).ok()?, other).is_empty() => (
            format!("{other} wants a fork with these lines. {subject} spoils it."),
            dangers.map(|line| (other, line)).collect(),
        ),
        Rule::StopFork => {
            let why =
                if can_spoil_forks(board) { "" } else { "There are too many forks to spoil. " };
            let text = format!("{why}{subject} makes {other} block on a square that is no fork.");
            (text, own_lines.collect())
        }
        Rule::BestSquare if square == Square::B2 => {
            (format!("{subject} takes the centre."), vec![])
        }
        Rule::BestSquare if square.row() != 1 && square.column() != 1 => {
            (format!("The centre is gone. {subject} takes a corner."), vec![])
        }
        Rule::BestSquare => (format!("Only sides are left. {subject} takes one."), vec![]),
    };
    Some((rule, Annotation { text, star: Some(square), lit, ..Annotation::default() }))
}
