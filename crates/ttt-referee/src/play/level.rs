//! Tells the name of one of our levels from a command.

use std::ffi::{OsStr, OsString};

use ttt_ai::Level;

use crate::findings::{CheckError, UsageError};

/// The level that has this name, if any has.
pub fn level_named(word: &OsStr) -> Option<Level> {
    word.to_str()?.parse().ok()
}

/// The level that `words` name, or `None` if they are a command.
pub fn level_in(words: &[OsString]) -> Result<Option<Level>, CheckError> {
    match words.first().and_then(|word| level_named(word)) {
        Some(level) if words.len() > 1 => Err(UsageError::LevelWithArguments(level).into()),
        level => Ok(level),
    }
}
