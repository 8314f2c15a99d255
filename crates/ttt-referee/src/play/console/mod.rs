//! Plays an unchanged console game.
//!
//! A game against the computer and a game for two differ only in what chooses our moves:
//! [`exploration`] for the first, and [`script`] for the second.

// Each module uses only those listed after it.
mod learn;

mod exploration;
mod script;

mod pool;

mod table;

pub mod conversation;

mod question;

mod choices;

#[cfg(test)]
mod tests;

pub use self::{
    conversation::{ConsoleGame, without_echo},
    exploration::{Exploration, is_won},
    learn::{first_lines, variants},
    pool::{Pool, ShowGames},
    question::MOST_REPLIES_TO_GO_ON,
    script::{KEY_GAMES, OTHER_GAMES, bad_input_games, with_enter},
    table::{Table, Variant},
};
