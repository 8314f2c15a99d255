//! Columns as flags name them: by heading, or by number from 1.

use std::{fmt, str::FromStr};

use super::Place;
use crate::{notation::cell::bare, text::echo};

/// More columns than any board or game needs.
const MOST: usize = 1000;

/// The headings that say whose move it is, without any flag.
pub const TURN_HEADINGS: [&str; 2] = ["to_move", "turn"];

/// What the flags say of a file's columns.
#[derive(Default)]
pub struct Wishes {
    pub columns: Option<Columns>,
    pub turn: Option<Column>,
    pub played: Option<Column>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Column {
    Heading(String),
    /// Counted from 0.
    At(usize),
}

#[derive(Clone, Debug)]
pub struct Columns(pub Vec<Column>);

impl Column {
    pub fn find(&self, headings: &[String]) -> Option<usize> {
        match self {
            Self::At(at) => Some(*at),
            Self::Heading(name) => find_heading(headings, name),
        }
    }
}

/// Finds a heading as it is spelled, or else in any case, or else as a key of an inner object.
pub fn find_heading(headings: &[String], name: &str) -> Option<usize> {
    let find =
        |is_it: &dyn Fn(&str) -> bool| headings.iter().position(|heading| is_it(bare(heading)));
    find(&|heading| heading == name)
        .or_else(|| {
            find(&|heading| {
                heading
                    .replace([' ', '-'], "_")
                    .eq_ignore_ascii_case(&name.replace([' ', '-'], "_"))
            })
        })
        .or_else(|| find(&|heading| heading.rsplit_once('.').is_some_and(|(_, key)| key == name)))
}

impl Columns {
    pub fn find(&self, headings: &[String]) -> Option<Place> {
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
            match item
                .split_once('-')
                .map(|(from, to)| (from.trim().parse::<u16>(), to.trim().parse::<u16>()))
            {
                Some((Ok(0), Ok(_))) => return Err("columns are numbered from 1"),
                Some((Ok(from), Ok(to))) if from > to => {
                    return Err("a range runs upward, as in 2-10");
                }
                Some((Ok(from), Ok(to))) => {
                    columns.extend((from..=to).map(|number| Column::At(usize::from(number) - 1)))
                }
                _ => columns.push(item.parse()?),
            }
            if columns.len() > MOST {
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

/// `column 2 (board)`, `columns 2-10 (TL to BR)` or `columns 1,4,7,2,…`.
pub fn describe(place: &[usize], headings: &[String]) -> String {
    let heading = |at: usize| {
        headings.get(at).map(|heading| echo::short(bare(heading))).filter(|it| !it.is_empty())
    };
    let (first, last) = (place[0], place[place.len() - 1]);
    let (numbers, names) = if place.len() == 1 {
        (format!("column {}", first + 1), heading(first))
    } else {
        let numbers = if place.iter().copied().eq(first..=last) {
            format!("{}-{}", first + 1, last + 1)
        } else {
            place.iter().map(|at| (at + 1).to_string()).collect::<Vec<_>>().join(",")
        };
        (
            format!("columns {numbers}"),
            heading(first).zip(heading(last)).map(|(first, last)| format!("{first} to {last}")),
        )
    };
    names.map_or(numbers.clone(), |names| format!("{numbers} ({names})"))
}
