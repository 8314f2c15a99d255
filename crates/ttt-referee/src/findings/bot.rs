//! How a program failed to give a legal move.

#![expect(missing_docs, reason = "each variant's message says what it means")]

use std::{process::ExitStatus, time::Duration};

use ttt_ai::{Fault, StrategyError};
use ttt_core::{
    PlayError,
    variant::{Playable, VariantPosition},
};
use ttt_formats::{SquareError, Style};
use ttt_text::{Limit, echo};

use super::{CheckError, Kind};

/// How a bot is told of the game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ProtocolKind {
    /// A line with the position, for each move.
    #[default]
    Ttt,
    /// As for Ultimate on `CodinGame`, where a bot is told only of each last move.
    Codingame,
    /// As for the engines of the Gomocup tournament.
    Gomocup,
}

/// What a bot did in place of giving a legal move, and the likely reason.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{reply}")]
pub struct BotFault {
    pub position: VariantPosition,
    pub protocol: ProtocolKind,
    pub reply: BadReply,
    pub cause: Cause,
    /// Its last lines on stderr, safe to print.
    pub stderr: Vec<String>,
    /// Whether it has never given a legal move, and may be another kind of program than a bot.
    pub may_be_no_bot: bool,
    /// The questions that came before, in the same run of the bot.
    pub earlier_questions: Vec<String>,
    /// Whether a new run was seen to give a legal move when it was asked only this one.
    pub answers_alone: bool,
}

/// An answer in one of these is safe to print.
#[derive(Clone, Debug, thiserror::Error)]
pub enum BadReply {
    #[error("it answered `{}`, but {}", echo::short(.0.trim()), .1)]
    Illegal(String, PlayError),
    #[error("it answered {}", quoted(.0))]
    NoSquare(String, SquareError),
    #[error("it printed a line longer than the limit of {}", Limit::TYPED_LINE)]
    LongLine,
    #[error("it printed no line in {} s", .0.as_secs_f64())]
    Silent(Duration),
    #[error("it had yet to read the questions before")]
    Unread,
    #[error("it raised an exception")]
    Raised,
    #[error("it ended ({0})")]
    Ended(ExitStatus),
}

fn quoted(answer: &str) -> String {
    match answer.trim() {
        "" => "with an empty line".to_owned(),
        answer => format!("`{}`", echo::short(answer)),
    }
}

/// The likely bug behind a fault, which displays as advice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Cause {
    #[error(
        "Likely cause: its output is not flushed, as the answer came once its input was closed. \
         Answer each line as it comes, end the answer with a newline, and flush: \
         print(square, flush=True) in Python, System.out.flush() in Java, fflush(stdout) in C."
    )]
    Unflushed,
    #[error("It may be stuck in a loop, or it may not flush its output after each answer.")]
    Stuck,
    #[error("Likely cause: it never reads its input. Read one line before each answer.")]
    NotReading,
    #[error("It must read a line and print a square before it ends.")]
    Ended,
    #[error(
        "Likely cause: debug text on stdout. Print one line for each question, with only the \
         square on it, and send everything else to stderr."
    )]
    DebugText,
    #[error(
        "Likely cause: it found no move in this position. It must always print an empty square."
    )]
    NoMove,
    #[error("Print a name such as B2")]
    Pair,
    #[error("Likely cause: it numbers the squares in another way.")]
    Numbering(Style),
    #[error("Likely cause: it counts the slashes as squares. Remove them from the position first.")]
    CountsSlashes,
    #[error("Likely cause: it counts rows from 0. The top row is 1, as in A1.")]
    RowsFromZero,
    #[error(
        "Likely cause: it mixes up rows and columns. The letter is the column, and the number the row."
    )]
    Transposed,
    #[error(
        "It must choose an empty square. A1 is the top left, the letter is the column, and \
         numbers count in reading order."
    )]
    WrongSquare,
    #[error("It must print one of the legal moves that it was sent, in the form that it got it.")]
    NotListed,
    #[error(
        "A Gomocup engine must answer START with OK, and a request for a move with an empty \
         square, as its column and its row from 0, such as 7,7."
    )]
    NoCoordinates,
    #[error("It may be stuck in a loop.")]
    SlowFunction,
    #[error("It must return a (row, column), a number or a name.")]
    NoResult,
}

impl BotFault {
    /// What went wrong when a [`Bot`](crate::Bot) failed to move. The error is a reason not to blame it.
    ///
    /// # Panics
    ///
    /// The fault is that of some other strategy.
    pub fn of(fault: &Fault<impl Playable>) -> Result<Self, CheckError> {
        let StrategyError::Other(error) = &fault.error else {
            panic!("a level never fails, and a bot checks its own answers");
        };
        let excuse = || error.downcast_ref().cloned().expect("a bot has no other errors");
        error.downcast_ref().cloned().ok_or_else(excuse)
    }

    /// The kind of fault that it is reported as.
    pub const fn kind(&self) -> Kind {
        match self.reply {
            BadReply::Illegal(..) | BadReply::NoSquare(_, SquareError::OffBoard) => Kind::Illegal,
            BadReply::NoSquare(..) | BadReply::LongLine => Kind::Unreadable,
            BadReply::Silent(_) | BadReply::Unread => Kind::Timeout,
            BadReply::Raised | BadReply::Ended(_) => Kind::Crash,
        }
    }
}
