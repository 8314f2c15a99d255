//! Parsers for the options that describe a data file.

use ttt_formats::{Codes, Column};

/// More columns than any board or game needs.
const MOST_COLUMNS: usize = 1000;

/// Several columns, in order.
#[derive(Clone)]
pub struct Columns(pub Vec<Column>);

pub fn column(text: &str) -> Result<Column, &'static str> {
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
    if (0..columns.len()).any(|at| columns[..at].contains(&columns[at])) {
        return Err("a column is named twice");
    }
    Ok(Columns(columns))
}

pub fn codes(text: &str) -> Result<Codes, &'static str> {
    let codes: Vec<_> = text.split(',').collect();
    let codes = codes.try_into().map_err(|_| "give three codes, as in 1,-1,0")?;
    Codes::new(codes).ok_or("the three codes must differ")
}
