//! The reasons that a text gives no position, or no game. All text in them is safe to print.

#![expect(missing_docs, reason = "each variant has its message")]

use thiserror::Error;
use ttt_core::{Mark, ParseUltimateError, PlayError, Rules, RulesError, SetupError};
use ttt_text::{Limit, echo};

const LARGEST_SIDE: u8 = Rules::GOMOKU.width();

/// Why a text gives no square. The message follows the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
pub enum SquareError {
    #[error("is off the board")]
    OffBoard,
    #[error("is ambiguous: a pair of numbers could be row first or column first")]
    Pair,
    /// The style has pairs.
    #[error("is one number")]
    Single,
    #[error("is a key of the numpad, which only fits a 3x3 board")]
    Numpad,
    /// The style is that of Ultimate, and the game is another.
    #[error("is a board and a cell")]
    BoardCell,
    #[error("is not UTF-8 text")]
    NotText,
    #[error("is not a square")]
    Unreadable,
}

/// Why a text gives no position.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub enum PositionError {
    #[error("that is no {0}x{1} board: write equal rows joined by /, as in X../.O./...")]
    Shape(u8, u8),
    #[error("there are {0} cells, where the board has {1}")]
    CellCount(usize, usize),
    #[error("`{0}` is not a cell: write X, O or a dot")]
    Cell(String),
    #[error("numbers in cells are ambiguous")]
    Numbers,
    #[error("the grid is ambiguous, as it could be {0} or {1}")]
    TwoReadings(String, String),
    #[error("the board is {0}x{0}, and a board past {LARGEST_SIDE}x{LARGEST_SIDE} is not read")]
    TooLarge(usize),
    #[error("it is a list of {0} boards, or else one board of another size")]
    List(usize),
    /// Another size was asked for.
    #[error("the position is {0}x{1}")]
    OtherSize(u8, u8),
    #[error(transparent)]
    Line(#[from] RulesError),
    #[error("impossible position: it can't be {0}'s turn")]
    Turn(Mark),
    #[error("the caption gives a result that the board does not have")]
    Caption,
    #[error("impossible position: O started")]
    OStarted,
    #[error(transparent)]
    Impossible(SetupError),
    #[error("{}", echo::long(&.0.to_string()))]
    Ultimate(ParseUltimateError),
    #[error("it is a position of Ultimate, and the rules are those of another game")]
    NotForUltimate,
    #[error("it is drawn in blocks of three, as Ultimate is")]
    Blocks,
    #[error("the grid is ambiguous, as it could be {0}x{1}, or Ultimate with blank cells")]
    MayBeBlocks(u8, u8),
    #[error(
        "the marks do not say where the next move goes: after them, write @ and the board to play \
        on, from 1 to 9, or @* for any"
    )]
    NoBoardToPlay,
    #[error(
        "it is ambiguous whether its nine lists are rows or small boards; write the nine rows, \
        joined by /"
    )]
    ListOfBoards,
}

impl PositionError {
    /// Whether the text was read as a board, and was refused only for its size, its marks or its
    /// turn.
    pub(crate) const fn is_board(&self) -> bool {
        use PositionError::{Caption, Impossible, Line, OStarted, OtherSize, Turn};
        matches!(self, OtherSize(..) | Line(_) | Turn(_) | Caption | OStarted | Impossible(_))
    }
}

/// Why a text gives no game.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub enum GameError {
    #[error(transparent)]
    Line(#[from] RulesError),
    #[error("the moves are longer than the limit of {}", Limit::TYPED_LINE)]
    TooLong,
    #[error("its board is {0}x{1}, and a board past {LARGEST_SIDE}x{LARGEST_SIDE} is not read")]
    TooLarge(usize, usize),
    #[error("its header gives a board of {0}x{1}, which does not fit the rules")]
    Size(u8, u8),
    #[error(
        "it has tags below other lines, as a file of several games has; give one game, with its \
        tags at the top"
    )]
    Several,
    #[error(
        "`{0}` gives other rules than the flags do, or a position to start from, which is not read"
    )]
    Tag(String),
    #[error("there are no moves; write them as in A1 B2 C3")]
    NoMoves,
    #[error("the move number {0} stands where {1} belongs")]
    Misnumbered(usize, usize),
    #[error(
        "the numbers are ambiguous: some could be moves, or could count the moves; write the moves \
        alone, as in 5 9 7"
    )]
    MayBeNumbered,
    #[error("a move has {0} numbers, where a square takes one or two")]
    Group(usize),
    #[error("a mark or a move's number has no square after it")]
    NoSquare,
    #[error("move {0} is missing")]
    Missing(usize),
    #[error("move {0} is illegal: `{1}` {2}")]
    Square(usize, String, SquareError),
    #[error("move {0} is illegal: it is {1}'s turn")]
    Turn(usize, Mark),
    #[error("move {0} is illegal: {1}")]
    Illegal(usize, PlayError),
}
