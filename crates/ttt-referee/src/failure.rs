//! How a program failed to give a legal move.

use ttt_ai::{Fault, StrategyError};
use ttt_core::Position;
use ttt_formats::Style;

/// What a program did in place of giving a legal move, and the likely reason.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{what}")]
pub struct Failure {
    /// The kind of fault.
    pub kind: Kind,
    /// What it did, as in ``it answered `B2`, but B2 is taken``.
    pub what: String,
    /// The likely flaw in the program.
    pub cause: Cause,
    /// The line that it answered with, safe to print.
    pub answer: Option<String>,
    /// Its last lines on stderr, safe to print.
    pub stderr: Vec<String>,
    /// If it has never given a legal move, how the user may have been checking it wrongly.
    pub misuse: Option<Misuse>,
}

/// The kinds of fault, and of warning.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// It took longer than it was allowed.
    Timeout,
    /// It ended when it should have answered.
    Crash,
    /// It made a move that the rules forbid.
    Illegal,
    /// What it printed was no move.
    Unreadable,
    /// It went on with a game that was over.
    PlayedOn,
    /// It ended a game that was not over.
    EndedEarly,
    /// Its compiler refused it.
    Compile,
    /// It announced the wrong result.
    WrongResult,
    /// It crashed or hung on a line that was no square.
    BadInput,
    /// It passed the turn after refusing a move.
    LostTurn,
    /// It ends every game with the same words.
    NoResult,
}

/// A mistake in the user's command that can make a sound program seem broken.
#[derive(Clone, Copy, Debug)]
pub enum Misuse {
    /// It was checked as a bot, and may be a console game or a file of functions.
    NoBot,
    /// The function may expect another form of board, or return more than a move.
    WrongCall,
}

/// The likely flaw behind a failure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// It does not flush its output.
    Unflushed,
    /// A bot printed nothing, even after its input was closed.
    Stuck,
    /// It does not read its input.
    NotReading,
    /// It ended without an answer.
    Ended,
    /// It prints other text on stdout besides its answers.
    DebugText,
    /// It found no move to make.
    NoSquare,
    /// It answers with a pair of numbers, and nothing says which is the row.
    Pair,
    /// Its answers are legal in this style.
    Numbering(Style),
    /// It counts the slashes in the question as squares.
    CountsSlashes,
    /// It calls the top row 0.
    RowsFromZero,
    /// It mixes up rows and columns.
    Transposed,
    /// It chose a bad square, and no other spelling explains that.
    WrongSquare,
    /// A function did not return in time.
    Slow,
    /// A function returned something other than a square.
    NoResult,
    /// The fault is in the expression of `--call`, and not in the file.
    BadCall,
    /// The file can't be run by this Python on this machine.
    CannotLoad,
    /// The function raised an error that suggests that it expects another type of board.
    WrongType,
    /// The program could not be started a second time.
    NotStarted,
    /// The time for the whole check ran out.
    OutOfTime,
}

impl Failure {
    pub(crate) fn new(kind: Kind, what: String, cause: Cause) -> Self {
        Self { kind, what, cause, answer: None, stderr: Vec::new(), misuse: None }
    }

    /// Takes the failure out of a fault. A fault that did not come from a program is an illegal
    /// move.
    pub fn of(fault: &Fault<impl Position>) -> Self {
        let own = match &fault.error {
            StrategyError::Other(error) => error.downcast_ref().cloned(),
            _ => None,
        };
        own.unwrap_or_else(|| Self::new(Kind::Illegal, fault.error.to_string(), Cause::WrongSquare))
    }
}

impl Misuse {
    /// What to do about it.
    pub const fn advice(self) -> &'static str {
        match self {
            Self::NoBot => {
                "If it is a console game, check it with --console or --two-players. If it is a Python\n\
                 file of functions, name one with --call."
            }
            Self::WrongCall => {
                "See that it gets the board that it expects: `board` has rows, `cells` is flat, and\n\
                 an empty square is None unless --cells says otherwise, as in --cells \"X,O, \". If\n\
                 it returns a score too, pick the move out, as in --call \"minimax(board)[1]\"."
            }
        }
    }
}

impl Kind {
    /// Its name in JSON and in tables.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Timeout => "timeout",
            Self::Crash => "crash",
            Self::Illegal => "illegal",
            Self::Unreadable => "unreadable",
            Self::PlayedOn => "played-on",
            Self::EndedEarly => "ended-early",
            Self::Compile => "compile",
            Self::WrongResult => "wrong-result",
            Self::BadInput => "bad-input",
            Self::LostTurn => "lost-turn",
            Self::NoResult => "no-result",
        }
    }

    /// Whether it is only a warning, which changes no verdict.
    pub const fn is_warning(self) -> bool {
        matches!(self, Self::BadInput | Self::LostTurn | Self::NoResult)
    }
}
