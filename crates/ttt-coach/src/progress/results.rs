//! The results of a series of games.

use serde::{Deserialize, Serialize};
use ttt_ai::Value;

/// The results in order, as one letter each: `W`, `D` or `L`.
#[derive(Default, Serialize, Deserialize)]
pub struct Results(String);

impl Results {
    /// How many games had this result.
    pub fn count(&self, result: Value) -> usize {
        self.0.matches(letter(result)).count()
    }

    /// How many games have been won since the last that was not.
    pub fn wins_in_a_row(&self) -> usize {
        self.0.chars().rev().take_while(|&result| result == letter(Value::Win)).count()
    }

    /// Adds the result of a game.
    pub fn add(&mut self, result: Value) {
        self.0.push(letter(result));
    }

    /// Takes back the last such result, when a game's last move is undone.
    pub fn take_back(&mut self, result: Value) {
        if let Some(index) = self.0.rfind(letter(result)) {
            self.0.remove(index);
        }
    }
}

const fn letter(result: Value) -> char {
    match result {
        Value::Win => 'W',
        Value::Draw => 'D',
        Value::Loss => 'L',
    }
}
