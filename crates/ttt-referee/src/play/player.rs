//! A player that is named on the command line: one of our levels, or somebody's bot.

use std::{
    ffi::{OsStr, OsString},
    fmt,
};

use ttt_ai::{Level, Strategy, StrategyError};
use ttt_core::{MnkBoard, SquareSet};

use super::bot::{Bot, LongWait, Protocol};
use crate::{
    findings::Refusal,
    run::{Program, split_first},
};

/// A level, or a running bot.
#[expect(missing_debug_implementations, reason = "a running process has nothing to show")]
pub enum Player {
    /// One of our own levels.
    Level(Level),
    /// A program that speaks the line protocol.
    Bot(Box<Bot>),
}

/// The level that has this name, if any has.
pub fn level_named(word: &OsStr) -> Option<Level> {
    word.to_str()?.parse().ok()
}

/// The level that `words` name, or `None` if they are a command.
pub fn level_in(words: &[OsString]) -> Result<Option<Level>, Refusal> {
    match words.first().and_then(|word| level_named(word)) {
        Some(level) if words.len() > 1 => Err(Refusal::LevelWithArguments(level)),
        level => Ok(level),
    }
}

impl Player {
    /// Takes the level that `name` names, or else starts it as a command. `on_long_wait` is called
    /// the first time that a bot is slow to answer.
    pub fn new(
        name: &OsStr,
        protocol: Protocol,
        on_long_wait: fn(LongWait),
    ) -> Result<Self, Refusal> {
        if let Some(level) = level_named(name) {
            return Ok(Self::Level(level));
        }
        let mut bot = Bot::start(Program::typed(&split_first(&[name.to_owned()])?)?, protocol)?;
        bot.on_long_wait(on_long_wait);
        Ok(Self::Bot(Box::new(bot)))
    }
}

impl Strategy<MnkBoard> for Player {
    fn choices(&mut self, position: MnkBoard) -> Result<SquareSet, StrategyError> {
        match self {
            Self::Level(level) => level.choices(position),
            Self::Bot(bot) => bot.choices(position),
        }
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Level(level) => level.fmt(f),
            Self::Bot(bot) => bot.fmt(f),
        }
    }
}
