//! What goes into the check of a console game, and what comes out of it.

use std::time::Duration;

use ttt_ai::Report;
use ttt_core::{Mark, MnkBoard};

use crate::invocation::Invocation;

/// A console game, and how to check it.
#[cfg_attr(not(target_os = "linux"), expect(dead_code, reason = "it is only refused"))]
pub struct ConsoleGame<'a> {
    pub invocation: &'a Invocation,
    /// The replies to its opening questions.
    pub answers: &'a [String],
    pub timeout: Duration,
    pub only: Option<Mark>,
    pub samples: Option<u32>,
}

/// What was learned of a console game, beside its [`Report`].
#[derive(Debug)]
pub struct Learned {
    /// How squares are typed, in words.
    pub typing: String,
    /// How many games were played.
    pub games: usize,
    /// The lines that brought about the shortest loss.
    pub losing_lines: Vec<String>,
    /// Whether it opens in some games and not in others.
    pub tosses_a_coin: bool,
    /// Whether the games were over too soon to show chance that comes from the clock.
    pub is_brief: bool,
}

pub type ConsoleReport = (Report<MnkBoard>, Learned);
