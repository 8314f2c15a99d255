//! The reasons that a file, or one of its rows, is not read. All text in them is safe to print.

#![expect(missing_docs, reason = "each variant has its message")]

use std::io;

use thiserror::Error;
use ttt_text::Limit;

use crate::notation::{GameError, GameReader, PositionError};

/// Why a file is not read, or not to its end. A `noun` is what each row should hold.
#[derive(Debug, Error)]
pub enum FileError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("it is a JSON document, so each of its items is a line, and must hold one {noun}")]
    InDocument { noun: &'static str, source: Box<Self> },
    #[error("it is ambiguous whether this JSON array is one board or a list of them")]
    BoardOrList,
    #[error("it is SGF, which is not read; write the moves as in A1 B2 C3")]
    Sgf,
    #[error("it has positions of Ultimate")]
    Ultimate,
    #[error("its games have tags or run over several lines")]
    Records,
    #[error("there is no {noun} in it")]
    Empty { noun: &'static str },
    #[error("there is no {noun} in it, only a header")]
    OnlyAHeader { noun: &'static str },
    #[error("line {0} is the header again, but with its columns in another order")]
    OtherOrder(u64),
    #[error("it is ambiguous where the {noun} is: in {}", .places.join(", or "))]
    Ambiguous { noun: &'static str, places: Vec<String> },
    #[error("there is no column {0}: the rows have {1}")]
    NoColumn(usize, usize),
    #[error("there is no column `{0}` among `{1}`")]
    NoHeading(String, String),
    #[error("no header has the column `{0}`; give its number, from 1")]
    NoHeader(String),
    /// The line is a typical row, and the place is where it should have had its board or its game.
    #[error("there is no {noun} that can be read")]
    Unreadable { noun: &'static str, line: u64, place: Option<String>, source: RowError },
}

/// Why a row is not read.
#[derive(Debug, PartialEq, Eq, Error)]
pub enum RowError {
    #[error("it is longer than the limit of {}", Limit::FILE_LINE)]
    TooLong,
    #[error("`{0}` is no JSON object")]
    NoObject(String),
    #[error("the rows have {1} fields, and it has {0}")]
    Width(usize, usize),
    #[error("there is no board in `{0}`")]
    NoBoard(String),
    #[error("{0} columns, where a board takes one, or {1}")]
    ColumnCount(usize, usize),
    #[error(
        "its cells look one-hot, with several columns of 0 and 1 to a square, and those are not read"
    )]
    OneHot,
    #[error(transparent)]
    Position(#[from] PositionError),
    #[error("it could be either player's turn")]
    AmbiguousTurn,
    #[error("`{0}` in {1} does not say whose move it is")]
    NoMark(String, String),
    #[error("the played square does not hold the mark of the player who has just moved")]
    MoveNotMade,
    #[error("there are no moves such as A1 B2 C3")]
    NoGame,
    #[error("a number of up to four digits could be a count of the moves")]
    Count,
    #[error("there is one move to a row, and a row must hold a whole game")]
    OneMove,
    #[error("a column does not hold exactly one move")]
    SeveralMoves,
    /// The game is faulty, although these other readers can read it.
    #[error("{0}")]
    Game(GameError, Vec<GameReader>),
}
