//! The five rules that never lose on 3x3.

use std::fmt;

use ttt_core::{Mark, MnkBoard, Position, Square, SquareSet, variant::VariantPosition};

const CORNERS: [Square; 4] = [Square::A1, Square::C1, Square::A3, Square::C3];

/// A player who always follows the first of these that fits never loses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    Win,
    Block,
    Fork,
    StopFork,
    BestSquare,
}

impl Rule {
    pub const ALL: [Self; 5] =
        [Self::Win, Self::Block, Self::Fork, Self::StopFork, Self::BestSquare];

    /// The rule to follow, and the moves that it allows. There is none once the game is over, or in
    /// any game but the classic one.
    pub fn first_to_fit(position: impl Into<VariantPosition>) -> Option<(Self, SquareSet)> {
        let is_classic = |board: &MnkBoard| board.rules().is_3x3() && !board.rules().is_misere();
        let board = position.into().mnk().filter(is_classic)?;
        let mut rules = Self::ALL.into_iter().map(|rule| (rule, rule.moves(board)));
        rules.find(|(_, moves)| !moves.is_empty())
    }

    fn moves(self, board: MnkBoard) -> SquareSet {
        let (mover, legal) = (board.turn(), board.legal_moves());
        match self {
            Self::Win => board.winning_squares(mover),
            Self::Block => board.winning_squares(!mover),
            Self::Fork => forks(board, mover),
            Self::StopFork if forks(board, !mover).is_empty() => SquareSet::EMPTY,
            Self::StopFork => {
                let safe = board.successors().filter(|&(_, next)| {
                    let blocks = next.winning_squares(mover);
                    let replies = if blocks.is_empty() { legal } else { blocks };
                    forks(next, !mover).is_disjoint(replies)
                });
                safe.map(|(square, _)| square).collect()
            }
            Self::BestSquare => {
                let mut kinds = [Square::B2.into(), CORNERS.into(), legal].into_iter();
                legal & kinds.find(|&kind| !legal.is_disjoint(kind)).unwrap_or_default()
            }
        }
    }

    pub const fn number(self) -> usize {
        self as usize + 1
    }

    /// The rule in as few words as a child can remember it by.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Win => "Win if you can",
            Self::Block => "Block",
            Self::Fork => "Make a fork",
            Self::StopFork => "Stop a fork",
            Self::BestSquare => "Centre, corner, side",
        }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rule {}: {}", self.number(), self.name())
    }
}

/// The squares where `mark` would make two threats at once, if it were its turn.
pub fn forks(board: MnkBoard, mark: Mark) -> SquareSet {
    let is_fork = |&square: &Square| lines_with(board, mark, square, 1).len() > 1;
    board.legal_moves().iter().filter(is_fork).collect()
}

/// Whether one move can leave the opponent with no fork at all.
pub fn can_spoil_forks(board: MnkBoard) -> bool {
    board.successors().any(|(_, next)| forks(next, next.turn()).is_empty())
}

/// The lines through a square that hold this many of `mark`'s marks, and none of the opponent's.
pub fn lines_with(board: MnkBoard, mark: Mark, square: Square, count: usize) -> Vec<SquareSet> {
    let is_open = |&line: &SquareSet| line.contains(square) && line.is_disjoint(board.marks(!mark));
    let open = board.rules().lines().filter(is_open);
    open.filter(|&line| (line & board.marks(mark)).len() == count).collect()
}

#[cfg(test)]
mod tests {
    use ttt_ai::Audit;
    use ttt_core::Board;

    use super::*;

    #[test]
    fn the_rules_never_lose_whichever_move_they_allow() {
        let mut rules = |board: Board| Rule::first_to_fit(board).unwrap().1;
        let report = Audit::new(Board::new()).unwrap().run(&mut rules);
        let games = [report.as_x, report.as_o].map(Option::unwrap);
        assert_eq!(
            games.map(|games| (games.wins + games.draws, games.losses)),
            [(488, 0), (1776, 0)]
        );
    }

    #[test]
    fn a_threat_stops_a_fork_only_if_its_block_makes_none() {
        let board: Board = "X../.O./..X".parse().unwrap();
        let sides = [Square::B1, Square::A2, Square::C2, Square::B3].into();
        assert_eq!(Rule::first_to_fit(board), Some((Rule::StopFork, sides)));
    }
}
