//! The columns that flags refer to, either by heading or by a number that counts from 1.

use std::{fmt, str::FromStr};

use anyhow::bail;

use super::Place;
use crate::{notation::cell::bare, text::echo};

/// More columns than any board or game needs.
pub const MOST_COLUMNS: usize = 1000;

/// The headings that say whose move it is, without any flag.
pub const TURN_HEADINGS: [&str; 2] = ["to_move", "turn"];

/// What the flags say of a file's columns.
#[derive(Debug, Default)]
pub struct ColumnOptions {
    /// Where the board or the game is.
    pub columns: Option<Columns>,
    /// The column that says whose move it is.
    pub turn: Option<Column>,
    /// The column, or the two columns, with the move that was played.
    pub played: Option<Columns>,
}

/// One column of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Column {
    /// The one with this heading or key.
    Heading(String),
    /// The one at this place, counted from 0.
    At(usize),
}

/// Several columns, in order.
#[derive(Clone, Debug)]
pub struct Columns(pub Vec<Column>);

impl ColumnOptions {
    /// The columns that hold something other than the board.
    pub(super) fn others(&self) -> impl Iterator<Item = &Column> {
        self.turn.iter().chain(self.played.iter().flat_map(|played| &played.0))
    }
}

impl Column {
    pub(super) fn find(&self, headings: &[String]) -> Option<usize> {
        match self {
            Self::At(at) => Some(*at),
            Self::Heading(name) => find_heading(headings, name),
        }
    }

    /// Finds the column in a row of `width` fields. The error says why it is not there.
    pub(super) fn require(&self, headings: &[String], width: usize) -> anyhow::Result<usize> {
        let all = echo::long(&headings.join(","));
        match (self.find(headings), self) {
            (Some(at), _) if at < width.max(headings.len()) => Ok(at),
            (_, Self::At(_)) => bail!("there is no column {self}: the rows have {width}"),
            _ if all.is_empty() => {
                bail!("no header has the column {self}; give its number, from 1")
            }
            _ => bail!("there is no column {self} among `{all}`"),
        }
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

impl Columns {
    pub(super) fn find(&self, headings: &[String]) -> Option<Place> {
        self.0.iter().map(|column| column.find(headings)).collect()
    }
}

impl FromStr for Column {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.trim().parse::<u16>() {
            _ if text.trim().is_empty() => Err("give a heading, or a number from 1"),
            Ok(0) => Err("columns are numbered from 1"),
            Ok(number) => Ok(Self::At(usize::from(number) - 1)),
            Err(_) => Ok(Self::Heading(text.trim().to_owned())),
        }
    }
}

impl FromStr for Columns {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut columns = Vec::new();
        for item in text.split(',') {
            let (from, to) = item.split_once('-').unwrap_or_default();
            match (from.trim().parse::<u16>(), to.trim().parse::<u16>()) {
                (Ok(0), Ok(_)) => return Err("columns are numbered from 1"),
                (Ok(from), Ok(to)) if from > to => return Err("a range runs upward, as in 2-10"),
                (Ok(from), Ok(to)) => {
                    columns.extend((from - 1..to).map(usize::from).map(Column::At))
                }
                _ => columns.push(item.parse()?),
            }
            if columns.len() > MOST_COLUMNS {
                return Err("that is more columns than any board has squares");
            }
        }
        if (0..columns.len()).any(|at| columns[..at].contains(&columns[at])) {
            return Err("a column is named twice");
        }
        Ok(Self(columns))
    }
}

impl fmt::Display for Column {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Heading(name) => write!(f, "`{}`", echo::short(name)),
            Self::At(at) => write!(f, "{}", at + 1),
        }
    }
}

/// Names a place, as in `column 2 (board)`, `columns 2-10 (TL to BR)` or `columns 1,4,7,2,…`.
pub fn describe(place: &[usize], headings: &[String]) -> String {
    let first = place[0];
    let last = place[place.len() - 1];
    let numbers = if place.len() == 1 {
        format!("column {}", first + 1)
    } else if place.iter().copied().eq(first..=last) {
        format!("columns {}-{}", first + 1, last + 1)
    } else {
        let numbers: Vec<_> = place.iter().map(|at| (at + 1).to_string()).collect();
        format!("columns {}", numbers.join(","))
    };
    match [first, last].map(|at| echo::short(headings.get(at).map_or("", |it| bare(it)))) {
        [from, to] if from.is_empty() || to.is_empty() => numbers,
        [only, _] if first == last => format!("{numbers} ({only})"),
        [from, to] => format!("{numbers} ({from} to {to})"),
    }
}
