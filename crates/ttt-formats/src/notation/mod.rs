//! Squares, moves and positions, in the ways that people and programs write them.

mod caption;
pub mod cell;
mod grid;
mod layout;
mod marks;
pub mod moves;
pub mod played;
pub mod position;
mod position_error;
pub mod rules;
pub mod spelling;
pub mod square;
mod style;
#[cfg(test)]
mod tests;

pub use self::{cell::Codes, rules::PartialRules, style::Style};
