//! The options of the commands that value positions and games.

use std::{ffi::OsString, num::NonZeroUsize, path::PathBuf, time::Duration};

use clap::Args;
use ttt_formats::{Codes, Style, Turn};

use super::{
    columns::{Columns, codes, columns, turn},
    values::{seconds, style},
};

#[derive(Args)]
pub struct AnalyzeArgs {
    /// Such as X../.O./..., or - to read it from stdin [default: the empty board]
    #[arg(allow_hyphen_values = true)]
    pub position: Option<String>,

    /// The codes that stand for cells, such as 1,-1,0
    #[arg(long, value_name = "X,O,EMPTY", value_parser = codes, allow_hyphen_values = true)]
    pub cells: Option<Codes>,

    /// Whose move it is, or the column of a file that says so
    #[arg(long, value_name = "x|o|COLUMN", value_parser = turn)]
    pub turn: Option<Turn>,

    /// How long to search in all, on a board of more than 16 squares
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "10")]
    pub time: Duration,

    /// Print JSON
    #[arg(long)]
    pub json: bool,

    /// Label each position in a table, in JSON, or one to a line; - is stdin
    #[arg(long, help_heading = "Files")]
    pub file: Option<PathBuf>,

    /// Where the board is, by headings or numbers: board, 2-10 or TL,TM,...
    #[arg(long, value_parser = columns, requires = "file", help_heading = "Files")]
    pub columns: Option<Columns>,

    /// Grade the move in this column, or in two, as in row,col
    #[arg(long, value_name = "COLUMN", value_parser = columns, requires = "file", help_heading = "Files")]
    pub played: Option<Columns>,

    /// The board in each row already has the move that was played
    #[arg(long, requires = "played", help_heading = "Files")]
    pub after: bool,

    /// How the moves played are numbered [default: from-1]
    #[arg(long, value_name = "STYLE", value_parser = style(), help_heading = "Files")]
    pub squares: Option<Style>,
}

#[derive(Args)]
pub struct ReviewArgs {
    /// The moves, such as A1 B2 C3 or 159, or a file with one game; - is stdin
    #[arg(
        required_unless_present = "file",
        value_name = "MOVES|FILE",
        allow_negative_numbers = true
    )]
    pub game: Vec<OsString>,

    /// How the moves are numbered
    #[arg(long, value_name = "STYLE", value_parser = style(), default_value = "from-1")]
    pub squares: Style,

    /// Review each game in a table, in JSON, or one to a line; - is stdin
    #[arg(long, conflicts_with = "game", help_heading = "Files")]
    pub file: Option<PathBuf>,

    /// Where the moves are, by headings or numbers: one column, or one for each move
    #[arg(long, value_parser = columns, requires = "file", conflicts_with = "game", help_heading = "Files")]
    pub columns: Option<Columns>,

    /// How long to search in all, on a board of more than 16 squares
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "8")]
    pub time: Duration,

    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct SolveArgs {
    /// Such as X../.O./..., or - to read it from stdin [default: the empty board]
    #[arg(allow_hyphen_values = true)]
    pub position: Option<String>,

    /// How long to search
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "60")]
    pub time: Duration,

    /// How many threads to search with [default: the number of cores]
    #[arg(long, value_name = "N")]
    pub threads: Option<NonZeroUsize>,

    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct PositionsArgs {
    /// Only one of each set of turned and mirrored positions
    #[arg(long)]
    pub distinct: bool,

    /// Print JSON, one object to a line
    #[arg(long)]
    pub json: bool,
}
