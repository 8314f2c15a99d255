//! The reasons that a text gives no position, or no game. All text in them is safe to print.

use ttt_core::{Mark, ParseUltimateError, PlayError, RulesError, SetupError};
use ttt_text::echo;

use super::{cell::bare, square::SquareError};

/// Why a text gives no position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PositionError {
    /// It is no board of this width and height, or of any other.
    Shape(u8, u8),
    /// It has no rows, and it has the first number of cells where the board has the second.
    CellCount(usize, usize),
    /// This is not a cell.
    Cell(String),
    /// Its cells are numbers, and nothing says what they stand for.
    Numbers,
    /// It could be either of these positions.
    TwoReadings(String, String),
    /// It is a square board with this side, which is larger than any that we play on.
    TooLarge(usize),
    /// It is a list of this many boards, or else one board of another size.
    List(usize),
    /// It has this width and height, and another size was asked for.
    OtherSize(u8, u8),
    /// The length of a line that was asked for does not fit it.
    Line(RulesError),
    /// It can't be this player's turn.
    Turn(Mark),
    /// Its caption gives a result that the board does not have.
    Caption,
    /// A game can reach it only if O began.
    OStarted,
    /// No game can reach it.
    Impossible(SetupError),
    /// It is meant as a position of Ultimate, and is faulty.
    Ultimate(ParseUltimateError),
    /// It is a position of Ultimate, and rules for another game were asked for.
    NotForUltimate,
    /// It is drawn in blocks of three, and Ultimate was not asked for.
    Blocks,
    /// It is a game of Ultimate in progress, and does not say which board is to be played on.
    NoBoardToPlay,
    /// Its nine lists could be the rows of Ultimate, or its small boards.
    ListOfBoards,
}

impl PositionError {
    pub(super) fn cell(text: &str) -> Self {
        Self::Cell(echo::short(bare(text)))
    }

    /// Whether the text was read as a board, and was refused only for its size, its marks or its
    /// turn.
    pub(crate) const fn is_board(&self) -> bool {
        matches!(
            self,
            Self::OtherSize(..)
                | Self::Line(_)
                | Self::Turn(_)
                | Self::Caption
                | Self::OStarted
                | Self::Impossible(_)
        )
    }
}

impl From<RulesError> for PositionError {
    fn from(error: RulesError) -> Self {
        Self::Line(error)
    }
}

/// Why a text gives no game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum GameError {
    /// The length of a line that was asked for does not fit the board.
    Line(RulesError),
    /// It is longer than any game.
    TooLong,
    /// Its header gives a board of this width and height, which is too large or was not asked for.
    Size(usize, usize),
    /// It has the records of several games.
    Several,
    /// It has this tag, which gives other rules than those asked for, or a position to start from.
    Tag(String),
    /// It has no moves.
    NoMoves,
    /// The first of these move numbers stands where the second belongs.
    Misnumbered(usize, usize),
    /// Some of its numbers could be moves, or could count the moves.
    MayBeNumbered,
    /// It has this many numbers together, which make no square.
    Group(usize),
    /// A mark or a move's number has no square after it.
    NoSquare,
    /// The move with this number, from 1, is left out, although later ones are not.
    Missing(usize),
    /// The move with this number is written like this, and is no square.
    Square(usize, String, SquareError),
    /// The move with this number is given to the wrong player. It is this one's turn.
    Turn(usize, Mark),
    /// The move with this number breaks the rules.
    Illegal(usize, PlayError),
}
