//! Ultimate tic-tac-toe: nine small boards, which make one large one.

mod children;
mod notation;
mod places;

use core::fmt;

pub use self::notation::ParseUltimateError;
use self::places::{COMPLETIONS, FULL, members};
use crate::{
    Mark, Outcome, PlayError, Square, SquareSet,
    board::{HAS_LINE, WIN_MASKS},
};

/// How a game of Ultimate ends without a line, and who moves first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct UltimateRules {
    most_boards: bool,
    first: Mark,
}

impl UltimateRules {
    /// X moves first, and a game without a line is drawn.
    pub const USUAL: Self = Self { most_boards: false, first: Mark::X };

    /// These rules, where a game without a line goes to whoever won more boards, or does not.
    #[must_use]
    pub const fn with_most_boards(self, most_boards: bool) -> Self {
        Self { most_boards, ..self }
    }

    /// These rules with this player to move first.
    #[must_use]
    pub const fn with_first(self, first: Mark) -> Self {
        Self { first, ..self }
    }

    /// Whether a game without a line goes to whoever won more boards.
    pub const fn is_most_boards(self) -> bool {
        self.most_boards
    }

    /// Who moves first.
    pub const fn first(self) -> Mark {
        self.first
    }
}

impl fmt::Display for UltimateRules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let most =
            if self.most_boards { ", where most boards win if there is no line" } else { "" };
        let first = if self.first == Mark::O { ", O moves first" } else { "" };
        write!(f, "Ultimate{most}{first}")
    }
}

/// A position of Ultimate tic-tac-toe, on the squares `A1` to `I9`.
///
/// The cell that you play sends your opponent to the matching small board. A small board is closed
/// once it is won or full, and a player who is sent to a closed one may play on any open one. Three
/// won boards in a row win.
///
/// Boards, and the cells of a board, are numbered from 0 to 8 in reading order. A set of either is
/// a `u16` with those bits.
///
/// ```
/// use ttt_core::{UltimateBoard, UltimateRules};
///
/// let board = UltimateBoard::new(UltimateRules::USUAL).play("F4".parse()?)?;
/// assert_eq!((board.sent_to(), board.legal_moves().len()), (Some(2), 9));
/// assert!(board.play("A1".parse()?).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[must_use = "playing a move makes a new position, and leaves the old one as it was"]
pub struct UltimateBoard {
    /// The cells of the player to move, and then of the other, with nine bits for each board.
    /// Whole numbers stay in registers from move to move, where an array for each player would not.
    cells: [u128; 2],
    /// The boards that each has won, in the same order.
    won: [u16; 2],
    closed: u16,
    /// The boards that the next move may be on. There are none once the game is over.
    playable: u16,
    is_sent: bool,
    turn: Mark,
    rules: UltimateRules,
}

impl UltimateBoard {
    /// The empty board.
    pub const fn new(rules: UltimateRules) -> Self {
        let turn = rules.first;
        Self { cells: [0; 2], won: [0; 2], closed: 0, playable: FULL, is_sent: false, turn, rules }
    }

    /// The rules that it is played by.
    pub const fn rules(&self) -> UltimateRules {
        self.rules
    }

    /// Whose turn it is, or would be if the game were not over.
    #[inline]
    pub const fn turn(&self) -> Mark {
        self.turn
    }

    /// The board that the player to move was sent to, unless they may choose.
    #[inline]
    pub const fn sent_to(&self) -> Option<usize> {
        if self.is_sent { Some(self.playable.trailing_zeros() as usize) } else { None }
    }

    /// The cells of one board that hold this mark.
    #[inline]
    pub const fn cells(&self, mark: Mark, board: usize) -> u16 {
        on_board(self.cells[self.side(mark)], board)
    }

    /// The cells of one board that hold no mark.
    #[inline]
    pub const fn empty_cells(&self, board: usize) -> u16 {
        on_board(!(self.cells[0] | self.cells[1]), board)
    }

    /// The empty cells of one board with which this player would make a line there.
    #[inline]
    pub const fn winning_cells(&self, mark: Mark, board: usize) -> u16 {
        COMPLETIONS[(self.cells(mark, board) & FULL) as usize] & self.empty_cells(board)
    }

    /// The boards that this player has won.
    #[inline]
    pub const fn won_boards(&self, mark: Mark) -> u16 {
        self.won[self.side(mark)]
    }

    /// The open boards with which this player would have three in a row.
    #[inline]
    pub const fn winning_boards(&self, mark: Mark) -> u16 {
        COMPLETIONS[(self.won_boards(mark) & FULL) as usize] & !self.closed
    }

    /// The boards that are won or full.
    #[inline]
    pub const fn closed_boards(&self) -> u16 {
        self.closed
    }

    /// The boards that the next move may be on.
    #[inline]
    pub const fn playable_boards(&self) -> u16 {
        self.playable
    }

    /// The squares that hold this mark.
    pub fn marks(&self, mark: Mark) -> SquareSet {
        (0..9).fold(SquareSet::EMPTY, |all, board| {
            all | Self::squares(board, self.cells(mark, board))
        })
    }

    /// The squares that may be played. There are none once the game is over.
    #[inline]
    pub fn legal_moves(&self) -> SquareSet {
        let on_each =
            members(self.playable).map(|board| Self::squares(board, self.empty_cells(board)));
        on_each.fold(SquareSet::EMPTY, |all, squares| all | squares)
    }

    /// The squares where `mark` would win the game with a line of boards, if it could play there.
    /// For the player to move, those are only on the boards in play.
    pub fn winning_squares(&self, mark: Mark) -> SquareSet {
        let within_reach =
            if mark == self.turn || self.playable == 0 { self.playable } else { FULL };
        let boards = members(self.winning_boards(mark) & within_reach);
        boards.fold(SquareSet::EMPTY, |all, board| {
            all | Self::squares(board, self.winning_cells(mark, board))
        })
    }

    /// All the squares of the three boards in a row that won the game, if any did.
    pub fn completed_line(&self) -> Option<SquareSet> {
        let won = self.won_boards(!self.turn);
        let line = WIN_MASKS.into_iter().find(|&line| line & won == line)?;
        Some(members(line).flat_map(|board| Self::squares(board, FULL)).collect())
    }

    /// How the game ended, if it has.
    #[inline]
    pub const fn outcome(&self) -> Option<Outcome> {
        let (x, o) = (self.won_boards(Mark::X), self.won_boards(Mark::O));
        if self.playable != 0 {
            None
        } else if has_line(self.won_boards(self.turn.opponent())) {
            Some(Outcome::Won(self.turn.opponent()))
        } else if !self.rules.most_boards || x.count_ones() == o.count_ones() {
            Some(Outcome::Draw)
        } else {
            Some(Outcome::Won(if x.count_ones() > o.count_ones() { Mark::X } else { Mark::O }))
        }
    }

    /// The position after the player whose turn it is takes `square`.
    ///
    /// # Errors
    ///
    /// The game is over, or the square is taken, off the grid, or on a board that is not in play.
    #[inline]
    pub fn play(&self, square: Square) -> Result<Self, PlayError> {
        let (board, cell) = Self::place_of(square).ok_or(PlayError::OffBoard(square))?;
        self.play_cell(board, cell).ok_or_else(|| match self.sent_to() {
            _ if self.playable == 0 => PlayError::GameOver,
            _ if self.empty_cells(board) >> cell & 1 == 0 => PlayError::Taken(square),
            Some(sent_to) => PlayError::WrongBoard(square, sent_to),
            None => PlayError::ClosedBoard(square),
        })
    }

    /// The position after a move on this cell of this board, if that is legal.
    #[inline]
    pub const fn play_cell(&self, board: usize, cell: usize) -> Option<Self> {
        if board >= 9
            || cell >= 9
            || self.playable >> board & self.empty_cells(board) >> cell & 1 == 0
        {
            return None;
        }
        Some(self.after(board, cell))
    }

    /// The position after a move that is known to be legal.
    #[inline]
    const fn after(&self, board: usize, cell: usize) -> Self {
        let is_won = has_line(on_board(self.cells[0], board) | 1 << cell);
        let is_full = self.empty_cells(board) == 1 << cell;
        let won = self.won[0] | (is_won as u16) << board;
        let closed = self.closed | ((is_won | is_full) as u16) << board;
        let open = if has_line(won) { 0 } else { FULL & !closed };
        let is_sent = open >> cell & 1 == 1;
        Self {
            cells: [self.cells[1], self.cells[0] | bit(board, cell)],
            won: [self.won[1], won],
            closed,
            playable: if is_sent { 1 << cell } else { open },
            is_sent,
            turn: self.turn.opponent(),
            rules: self.rules,
        }
    }

    /// Where this player stands in `cells` and `won`.
    #[inline]
    const fn side(&self, mark: Mark) -> usize {
        mark as usize ^ self.turn as usize
    }
}

#[inline]
const fn bit(board: usize, cell: usize) -> u128 {
    1 << (9 * board + cell)
}

/// Those of these cells that are on one board.
#[inline]
#[expect(clippy::cast_possible_truncation, reason = "only the lowest nine bits are wanted")]
const fn on_board(cells: u128, board: usize) -> u16 {
    assert!(board < 9, "the boards are numbered from 0 to 8");
    (cells >> (9 * board)) as u16 & FULL
}

#[inline]
const fn has_line(set: u16) -> bool {
    HAS_LINE[(set & FULL) as usize]
}

impl crate::variant::Playable for UltimateBoard {
    type Rules = UltimateRules;

    fn rules(self) -> UltimateRules {
        self.rules
    }

    fn marks(self, mark: Mark) -> SquareSet {
        Self::marks(&self, mark)
    }

    fn turn(self) -> Mark {
        self.turn
    }

    fn outcome(self) -> Option<Outcome> {
        Self::outcome(&self)
    }

    fn legal_moves(self) -> SquareSet {
        Self::legal_moves(&self)
    }

    fn play(self, square: Square) -> Result<Self, PlayError> {
        Self::play(&self, square)
    }
}

impl fmt::Debug for UltimateBoard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "UltimateBoard({self}; {})", self.rules)
    }
}
