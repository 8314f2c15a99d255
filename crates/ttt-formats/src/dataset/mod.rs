//! Files of many positions or games.
//!
//! [`settle`] lists the schemas that a file could have, tries each on the first rows, and takes the
//! one that is left. [`Rows`] then reads every line by that schema, from the top.

// Each group of modules uses only those listed after it.
mod games;
mod positions;

mod rows;

mod refusal;

mod settle;

mod document;

mod columns;
mod error;
mod fields;
mod headings;
mod json;
mod records;
mod schema;
mod subject;
#[cfg(test)]
mod tests;

pub use self::{
    columns::{Column, ColumnOptions, Turn},
    error::{FileError, RowError},
    positions::{PlayedMoves, Positions, TurnEvidence},
    records::Record,
    rows::Rows,
    schema::Row,
    subject::Subject,
};

/// The columns that hold a row's board or game: either one column, or one for each cell or move.
type Place = Vec<usize>;
