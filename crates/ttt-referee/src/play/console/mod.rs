//! Plays an unchanged console game through a terminal.
//!
//! A game against the computer and a game for two differ only in the schedule that chooses our
//! moves: [`exploration`] for the first, and [`script`] for the second.

// Each module uses only those listed after it.
pub mod learn;

pub mod confirm;

pub mod exploration;
pub mod script;

pub mod pool;

pub mod log;

pub mod opponent;

mod game;
mod phrases;

pub use self::game::ConsoleGame;
