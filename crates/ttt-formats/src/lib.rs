#![doc = include_str!("../README.md")]
#![expect(clippy::missing_errors_doc, reason = "every error is a message for the user of `ttt`")]

// Each module uses only those listed after it.
mod dataset;

mod notation;

mod text;

pub use dataset::{
    BadRow, Column, ColumnOptions, Columns, Evidence, Games, Positions, Row, Rows, Skipped, Subject,
};
pub use notation::{
    Codes, PartialRules, Style,
    moves::{read_game, refuse_sgf, replay},
    played::Moves,
    position::{PositionError, PositionReader},
    spelling::{Form, Spelling},
    square::{SquareError, Written, described_square, to_half_width},
};
pub use text::{
    decode::{decode, decode_to_string, read_document},
    echo,
    limit::Limit,
    lines::{Line, Lines},
};
