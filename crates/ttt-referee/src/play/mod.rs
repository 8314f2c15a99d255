//! Plays against a running program: a bot through its pipes, or a console game through a terminal.

mod level;

pub mod bot;
#[cfg(target_os = "linux")]
pub mod console;

use std::time::Duration;

pub use self::{
    bot::{Bot, LongWait, Protocol, question},
    level::{level_in, level_named},
};

/// How far the check of a console game has got.
#[derive(Clone, Copy, Debug, Default)]
pub struct Games {
    /// How many games have been played. There are none while its conventions are being learned.
    pub played: usize,
    /// How long the games that are planned so far will take, once that can be told.
    pub time_left: Option<Duration>,
}
