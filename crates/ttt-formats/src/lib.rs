#![doc = include_str!("../README.md")]
#![expect(clippy::missing_errors_doc, reason = "each error type lists its causes")]

// Each module uses only those listed after it.
mod dataset;

mod notation;

pub use dataset::{
    Column, ColumnOptions, FileError, PlayedMoves, Positions, Record, Row, RowError, Rows, Subject,
    Turn, TurnEvidence,
};
pub use notation::{
    Codes, GameError, GameReader, PartialRules, PositionError, PositionReader, SquareError, Style,
    moves::is_sgf,
    spelling::{Form, Spelling},
    square::{Written, described_square, to_half_width},
};
