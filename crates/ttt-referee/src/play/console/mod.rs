//! Plays an unchanged console game.
//!
//! A game against the computer and a game for two differ only in what chooses our moves:
//! [`exploration`] for the first, and [`script`] for the second.

// Each module uses only those listed after it.
pub mod learn;

pub mod exploration;
pub mod script;

pub mod pool;

pub mod table;

pub mod conversation;

pub mod question;

mod choices;

#[cfg(test)]
mod tests;

pub use self::conversation::ConsoleGame;
