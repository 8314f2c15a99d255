//! The reasons that a file, or one of its rows, is not read. All text in them is safe to print.

use std::io;

use ttt_text::echo;

use super::columns::Column;
use crate::notation::{GameError, GameReader, PositionError};

/// Why a file is not read, or not to its end.
#[derive(Debug)]
pub enum FileError {
    /// Reading failed.
    Io(io::Error),
    /// It is a JSON document, and this is what is wrong with its items.
    InDocument(Box<Self>),
    /// It is a JSON array that could be one large board, or a list of small ones.
    BoardOrList,
    /// It is in the Smart Game Format.
    Sgf,
    /// It has positions of Ultimate.
    Ultimate,
    /// Its games have tags or a header, or run over several lines.
    Records,
    /// It has no rows, and no header.
    Empty,
    /// It has a header and no rows.
    OnlyAHeader,
    /// The line with this number has the header's headings in another order.
    OtherOrder(u64),
    /// The board or the game could be in any of these places.
    Ambiguous(Vec<String>),
    /// A column that was asked for is not there.
    NoColumn {
        /// The column that was asked for.
        column: Column,
        /// The header, or the empty text if there is none.
        header: String,
        /// How many fields the rows have.
        width: usize,
    },
    /// No row can be read.
    Unreadable {
        /// The number of a typical row.
        line: u64,
        /// Where that row should have had its board or its game, if that is known.
        place: Option<String>,
        /// What is wrong with that row.
        cause: RowError,
    },
}

/// Why a row is not read.
#[derive(Debug, PartialEq, Eq)]
pub enum RowError {
    /// It is longer than the limit for a line.
    TooLong,
    /// It is this text, and the other rows are JSON objects.
    NoObject(String),
    /// It has the first number of fields, where the file has the second.
    Width(usize, usize),
    /// It is this text, in which nothing looks like a board.
    NoBoard(String),
    /// The first number of columns were asked for, where a board takes one or the second number.
    ColumnCount(usize, usize),
    /// It has several columns of 0 and 1 for each square.
    OneHot,
    /// Its board is faulty.
    Position(PositionError),
    /// Either player could be to move, and some row shows that X does not always begin.
    AmbiguousTurn,
    /// It has the first text in the column that the second names, where a mark belongs.
    NoMark(String, String),
    /// Its board is the one after its move, but the move is not on the board.
    MoveNotMade,
    /// Nothing in it looks like a list of moves.
    NoGame,
    /// It has a short number, which could be a game or a count.
    Count,
    /// It has a single move, and not a game.
    OneMove,
    /// It has a column for each move, and one of them has several.
    SeveralMoves,
    /// Its game is faulty, although these other readers can read it.
    Game(GameError, Vec<GameReader>),
}

impl RowError {
    pub(super) fn no_object(text: &str) -> Self {
        Self::NoObject(echo::short(text))
    }
}

impl From<io::Error> for FileError {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

impl From<PositionError> for RowError {
    fn from(error: PositionError) -> Self {
        Self::Position(error)
    }
}
