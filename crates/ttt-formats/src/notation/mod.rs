//! Squares, moves and positions, in the ways that people and programs write them.

mod caption;
pub mod cell;
mod error;
pub mod grid;
mod layout;
pub mod moves;
pub mod position;
mod rules;
pub mod spelling;
pub mod square;
mod style;
#[cfg(test)]
pub mod tests;

pub use self::{
    cell::Codes,
    error::{GameError, PositionError, SquareError},
    moves::GameReader,
    position::PositionReader,
    rules::PartialRules,
    style::Style,
};
