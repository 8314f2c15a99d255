//! How a program is to be checked, and what a check tells of its progress.

use std::time::Duration;

use ttt_ai::Audit;
use ttt_core::{Mark, MnkBoard, Rules};
use ttt_sandbox::{BuildSettings, require_sandbox};
use ttt_text::Limit;

use crate::{
    findings::{CheckError, Players},
    play::bot::{LongWait, Protocol},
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
    /// The conventions of a console game are being learned.
    Learning,
    /// This many games have been played, and those that are planned will take about this long.
    Games(usize, Option<Duration>),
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
                return Err(CheckError::NeedsLinux);
            } else if self.rules != Rules::CLASSIC {
                return Err(CheckError::NotClassic);
            } else if answers.concat().len() >= Limit::TYPED_LINE.bytes() {
                return Err(CheckError::AnswersTooLong);
            }
        }
        let audit = Audit::new(MnkBoard::new(self.rules))?.with_all_positions(self.all_positions);
        Ok(self.only.map_or(audit, |mark| audit.only_as(mark)))
    }

    pub(super) fn for_building(&self) -> BuildSettings {
        let has_terminal = matches!(self.interface, Interface::Unknown | Interface::Console { .. });
        let usual = self.protocol.for_building(self.uses_sandbox, has_terminal);
        BuildSettings { limit: usual.limit.min(self.time.unwrap_or(Duration::MAX)), ..usual }
    }
}
