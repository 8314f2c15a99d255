//! How a program is to be checked, and what a check tells of its progress.

use std::time::Duration;

use ttt_ai::Audit;
use ttt_core::{Mark, MnkBoard, Rules};
use ttt_sandbox::{BuildSettings, require_sandbox};
use ttt_text::Limit;

use crate::{
    findings::{CheckError, Players, UsageError},
    play::{Games, LongWait, Protocol},
};

/// How a program is to be checked.
#[derive(Clone, Debug)]
pub struct Options {
    /// The rules that it plays by.
    pub rules: Rules,
    /// How it is given positions, and how it gives its moves.
    pub interface: Interface,
    /// How long it may take, and how its answers are read.
    pub protocol: Protocol,
    /// The one side to check, if not both.
    pub only: Option<Mark>,
    /// Whether to ask about the positions that its own play avoids, too.
    pub all_positions: bool,
    /// How often to ask about each position, if the user has said.
    pub samples: Option<u32>,
    /// The limit on the whole check, if it has one.
    pub time: Option<Duration>,
    /// Whether to confine every program but a command that the user typed.
    pub uses_sandbox: bool,
}

/// The kinds of program that can be checked.
#[derive(Clone, Debug)]
pub enum Interface {
    /// A source file or a folder is a bot or a console game, as it proves to be. Anything else is a
    /// bot.
    Unknown,
    /// A bot that speaks the line protocol, or one of our own levels.
    Bot,
    /// A console game.
    Console {
        /// Who plays it, if the user has said.
        players: Option<Players>,
        /// The replies to its opening questions, in order. If there are none, they are found.
        answers: Vec<String>,
    },
    /// A function in a Python file.
    Function {
        /// The Python expression that calls it.
        expression: String,
        /// The values for X, O and an empty square, with commas between them.
        cells: String,
    },
}

/// The progress of a check that is under way.
#[derive(Debug)]
pub enum Progress {
    /// A console game is being played.
    Games(Games),
    /// This many questions have been asked.
    Questions(u64),
    /// A bot is keeping us waiting.
    Waiting(LongWait),
}

impl Options {
    /// Refuses options under which no program of a class could be checked.
    pub fn validate_for_a_class(&self) -> Result<(), CheckError> {
        self.audit().map(drop)?;
        if self.uses_sandbox { Ok(require_sandbox()?) } else { Ok(()) }
    }

    /// The audit of every side that is to be checked.
    pub(super) fn audit(&self) -> Result<Audit<MnkBoard>, CheckError> {
        if let Interface::Console { answers, .. } = &self.interface {
            if !cfg!(target_os = "linux") {
                return Err(UsageError::NeedsLinux.into());
            } else if self.rules != Rules::CLASSIC {
                return Err(UsageError::NotClassic.into());
            } else if answers.concat().len() >= Limit::TYPED_LINE.bytes() {
                return Err(UsageError::AnswersTooLong.into());
            }
        }
        let audit = Audit::new(MnkBoard::new(self.rules)).map_err(UsageError::BoardTooLarge)?;
        let audit = audit.with_all_positions(self.all_positions);
        Ok(match self.only {
            Some(mark) => audit.only_as(mark),
            None => audit,
        })
    }

    pub(super) fn for_building(&self) -> BuildSettings {
        let limit = self.protocol.time_to_compile();
        BuildSettings {
            is_confined: self.uses_sandbox,
            has_terminal: matches!(self.interface, Interface::Unknown | Interface::Console { .. }),
            limit: limit.min(self.time.unwrap_or(Duration::MAX)),
        }
    }
}
