//! Parsers for the options that describe a data file.

use itertools::Itertools;
use ttt_formats::{Codes, Column, Turn};

/// More columns than any board or game needs.
const MOST_COLUMNS: usize = 1000;

/// Clap would read a plain `Vec` as an option that is given many times.
pub type Columns = Vec<Column>;

fn column(text: &str) -> Result<Column, &'static str> {
    match text.trim().parse::<u16>() {
        _ if text.trim().is_empty() => Err("give a heading, or a number from 1"),
        Ok(0) => Err("columns are numbered from 1"),
        Ok(number) => Ok(Column::At(usize::from(number) - 1)),
        Err(_) => Ok(Column::Heading(text.trim().to_owned())),
    }
}

pub fn columns(text: &str) -> Result<Columns, &'static str> {
    let mut columns = Vec::new();
    for item in text.split(',') {
        let (from, to) = item.split_once('-').unwrap_or_default();
        match (from.trim().parse::<u16>(), to.trim().parse::<u16>()) {
            (Ok(0), Ok(_)) => return Err("columns are numbered from 1"),
            (Ok(from), Ok(to)) if from > to => return Err("a range runs upward, as in 2-10"),
            (Ok(from), Ok(to)) => columns.extend((from - 1..to).map(usize::from).map(Column::At)),
            _ => columns.push(column(item)?),
        }
        if columns.len() > MOST_COLUMNS {
            return Err("that is more columns than any board has squares");
        }
    }
    if columns.iter().all_unique() { Ok(columns) } else { Err("a column is named twice") }
}

pub fn turn(text: &str) -> Result<Turn, &'static str> {
    text.parse().map(Turn::Always).or_else(|_| column(text).map(Turn::InColumn))
}

pub fn codes(text: &str) -> Result<Codes, &'static str> {
    let codes = text.split(',').collect_array().ok_or("give three codes, as in 1,-1,0")?;
    Codes::new(codes).ok_or("the three codes must differ")
}
