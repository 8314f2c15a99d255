//! The columns that a caller refers to, by heading or by place.

use ttt_core::Mark;
use ttt_text::echo;

use super::{FileError, Place};
use crate::notation::cell::bare;

/// More columns than any board or game needs.
pub const MOST_COLUMNS: usize = 1000;

/// The headings that say whose move it is, without any flag.
pub const TURN_HEADINGS: [&str; 2] = ["to_move", "turn"];

/// What the caller says of a file's columns.
#[derive(Debug, Default)]
pub struct ColumnOptions {
    /// Where the board or the game is.
    pub columns: Option<Vec<Column>>,
    /// Whose move it is.
    pub turn: Turn,
    /// The column, or the two columns, with the move that was played.
    pub played: Vec<Column>,
}

/// What the caller knows of whose move it is.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Turn {
    /// Nothing, so the rows must show it.
    #[default]
    Unstated,
    /// It is this player's move in every row.
    Always(Mark),
    /// This column says so.
    InColumn(Column),
}

/// One column of a file.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Column {
    /// The one with this heading or key.
    Heading(String),
    /// The one at this place, counted from 0.
    At(usize),
}

impl ColumnOptions {
    /// The columns that hold something other than the board.
    pub(super) fn others(&self) -> impl Iterator<Item = &Column> {
        let turn = if let Turn::InColumn(column) = &self.turn { Some(column) } else { None };
        turn.into_iter().chain(&self.played)
    }

    /// Where the board or the game is, if all its columns are there.
    pub(super) fn place(&self, headings: &[String]) -> Option<Place> {
        self.columns.as_ref()?.iter().map(|column| column.find(headings)).collect()
    }
}

impl Column {
    pub(super) fn find(&self, headings: &[String]) -> Option<usize> {
        match self {
            Self::At(at) => Some(*at),
            Self::Heading(name) => find_heading(headings, name),
        }
    }

    /// Finds the column in a row of `width` fields.
    pub(super) fn require(&self, headings: &[String], width: usize) -> Result<usize, FileError> {
        let header = echo::long(&headings.join(","));
        let found = self.find(headings).filter(|&at| at < width.max(headings.len()));
        found.ok_or_else(|| match self {
            Self::At(at) => FileError::NoColumn(at + 1, width),
            Self::Heading(name) if header.is_empty() => FileError::NoHeader(echo::short(name)),
            Self::Heading(name) => FileError::NoHeading(echo::short(name), header),
        })
    }
}

/// Finds the column with this heading. An exact match comes first, then one that ignores case and
/// reads spaces and dashes as underscores, and last the key of a nested JSON object.
pub fn find_heading(headings: &[String], name: &str) -> Option<usize> {
    let headings: Vec<_> = headings.iter().map(|heading| bare(heading)).collect();
    let exact = headings.iter().position(|&heading| heading == name);
    let loose = headings.iter().position(|heading| loosely(heading) == loosely(name));
    exact.or(loose).or(headings.iter().position(|heading| heading.ends_with(&format!(".{name}"))))
}

fn loosely(heading: &str) -> String {
    heading.replace([' ', '-'], "_").to_lowercase()
}
