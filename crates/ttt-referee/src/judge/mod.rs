//! Judges what a console game printed. Nothing here needs a process.
//!
//! [`read`] finds the boards and the words in its output. [`ruling`] decides what the [`record`] of
//! each game shows, and [`criteria`] whether the games are enough for a pass.

// Each module uses only those listed after it.
pub mod criteria;
pub mod pattern;
pub mod ruling;

pub mod log;
pub mod results;

mod claim;

mod cast;

pub mod read;
pub mod record;

pub mod picture;
mod vocabulary;

#[cfg(test)]
mod tests;
