//! Why a program gets no verdict.

use std::path::PathBuf;

use ttt_ai::{Level, TooLargeError};
use ttt_core::Mark;
use ttt_sandbox::{BuildError, RunError, Status};

use super::{Evidence, Players};

/// The reason that a program could not be found, built, run or understood. It blames nobody. All
/// text in it is safe to print, apart from paths.
#[derive(Clone, Debug)]
#[expect(missing_docs, reason = "each variant's comment covers its fields")]
pub enum Refusal {
    /// No program could be made of what was handed in.
    Build(BuildError),
    /// The program could not be started, or was stopped by something outside it.
    Run(RunError),
    /// A level was given arguments.
    LevelWithArguments(Level),
    /// The board has too many positions to try them all.
    BoardTooLarge(TooLargeError),
    /// A console game was to be played by other rules than the classic ones.
    NotClassic,
    /// The replies to the opening questions would fill the terminal's buffer.
    AnswersTooLong,
    /// Console games can't be played on this system.
    NeedsLinux,

    /// A student's files can't be taken from the download.
    Download(DownloadError),
    /// A player in a game or a match has a syntax error, and this is the compiler's message.
    NotCompiled(Vec<String>),

    /// A function's file can't be loaded, or the function can't be called.
    CannotCall(LoadProblem),
    /// A function gave this error or answer for its first board, so it may expect another kind.
    WrongBoard(String),
    /// A function returns the value of a position, and not a move.
    ReturnsScore,
    /// A source file is neither a bot nor a console game.
    NotABot,

    /// A console game did this in place of asking for anything.
    NoQuestion { status: Status, conversation: Vec<String>, is_confined: bool },
    /// No way was found to play a console game, whose conversation begins like this.
    /// `has_found_a_move` says whether some question seemed to ask for a move.
    NotLearned { conversation: Vec<String>, ran_out_of_time: bool, has_found_a_move: bool },
    /// The opening questions lead to more different games than this.
    TooManyOpenings(usize),
    /// A console game is for these players, and not for those that were asked for.
    OtherKind(Players),
    /// This game could not be followed.
    NotUnderstood { reason: Misreading, evidence: Evidence },
    /// The program seems to name the loser of each game, as in these words, and we can't tell
    /// whether it means to.
    NamesTheLoser(Vec<(Mark, String)>),
    /// A game went wrong once, and never again.
    FlawNotRepeated,
    /// The computer made a losing move, but no game that it lost could be played.
    LossNotRepeated,
    /// The computer never plays this side.
    NeverPlays(Mark),
    /// The time for the check ran out after this many positions, with nothing found.
    OutOfTime { positions: usize },
}

impl From<BuildError> for Refusal {
    fn from(error: BuildError) -> Self {
        match error {
            BuildError::Run(error) => error.into(),
            error => Self::Build(error),
        }
    }
}

impl From<RunError> for Refusal {
    fn from(error: RunError) -> Self {
        match error {
            RunError::OutOfTime => Self::OutOfTime { positions: 0 },
            error => Self::Run(error),
        }
    }
}

/// Why a download, or one student's part of it, can't be unpacked.
#[derive(Clone, Debug)]
#[expect(missing_docs, reason = "each variant's comment covers its fields")]
pub enum DownloadError {
    /// This download is empty.
    NoStudents(PathBuf),
    /// The student handed in no file.
    NoFiles,
    /// The student handed in only this link, which could lead to anybody's files.
    Link(PathBuf),
    /// The student has two different files with this name.
    SameName(PathBuf),
    /// This file needs a password.
    Encrypted(PathBuf),
    /// It goes past a limit of this many mebibytes.
    TooLarge(u64),
    /// It goes past a limit of this many files.
    TooManyFiles(usize),
    /// A file lies within more zips than this.
    TooDeep(usize),
    /// This file is damaged, or is not a zip.
    Damaged { path: PathBuf, reason: String },
    /// This file can't be read or written, for the reason that the system gives.
    Failed { path: PathBuf, reason: String },
    /// There is no room to unpack it.
    Run(RunError),
}

impl From<RunError> for DownloadError {
    fn from(error: RunError) -> Self {
        Self::Run(error)
    }
}

/// Why a function can't be called.
#[derive(Clone, Debug)]
pub enum LoadProblem {
    /// The file is not Python.
    NotPython,
    /// The file is a Jupyter notebook.
    Notebook,
    /// The file is written for Python 2.
    Python2,
    /// The interpreter is older than Python 3.8.
    OldPython,
    /// The file can't be run on this machine, and gives this message.
    Environment(String),
    /// The expression that calls it is at fault, and gives this message.
    Expression(String),
    /// The function uses this name, which the file defines only in code that was not run.
    NotYetDefined(String),
}

/// Why a console game could not be followed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Misreading {
    /// It ended before it asked for a move.
    EndedAtOnce,
    /// Its board does not show the move that was typed.
    MoveNotShown,
    /// It did not take a legal move.
    MoveRefused,
    /// It did not draw the board after a move.
    BoardNotDrawn,
    /// It was taken for a game for two, but made a move of its own.
    MovesByItself,
}
