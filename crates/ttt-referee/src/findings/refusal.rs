//! Why a program gets no verdict.

use std::{path::PathBuf, time::Duration};

use ttt_ai::{Level, TooLargeError};
use ttt_core::Mark;

use super::{Evidence, Pause, Players};

/// The reason that a program could not be found, built, run or understood. It blames nobody. All
/// text in it is safe to print, apart from paths.
#[derive(Clone, Debug)]
#[expect(missing_docs, reason = "each variant's comment covers its fields")]
pub enum Refusal {
    /// The command has no words.
    EmptyCommand,
    /// This command has a quote that is never closed.
    UnclosedQuote(String),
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

    /// This file does not exist.
    NoSuchFile(PathBuf),
    /// A file or a folder can't be read, for the reason that the system gives.
    Unreadable { path: PathBuf, reason: String },
    /// This zip, or this file of a student's, can't be unpacked or copied.
    BadArchive { path: PathBuf, problem: ArchiveProblem },
    /// This submission is a link, which could lead to anybody's files.
    Link(PathBuf),
    /// This download is empty.
    NoStudents(PathBuf),
    /// This source file is saved as UTF-16, which its tools don't read.
    Utf16(PathBuf),
    /// The folder holds more files than this.
    TooManyFiles(usize),
    /// The source code has more mebibytes than this.
    TooMuchSource(u64),
    /// There is no program in a language that we know.
    NoProgram,
    /// There are several programs, of which these are two.
    SeveralPrograms([PathBuf; 2]),

    /// This compiler or interpreter is not installed.
    MissingTool(String),
    /// A tool failed with this message, which blames no line of the program.
    ToolFailed { tool: String, message: Vec<String> },
    /// A tool did not finish within this limit.
    ToolTimedOut { tool: String, limit: Duration },
    /// A header, a module or a file is missing. If the program is confined, it may only be out of
    /// reach.
    MissingPart { message: String, is_confined: bool },
    /// The file does not compile alone, and gives this message, but does with those beside it.
    NeedsNeighbours(Vec<String>),

    /// The program is written for Windows, and fails to build here with this message.
    NeedsWindows(Vec<String>),
    /// The program is written for Python 2, or for a newer Python than this one. It gives this
    /// message.
    OtherPython(Vec<String>),

    /// This system can't confine a program.
    NoSandbox,
    /// A temporary folder can't be made or filled, for the reason that the system gives.
    NoFolder(String),
    /// This program can't be started.
    CannotStart { program: PathBuf, problem: StartProblem },
    /// The sandbox stopped the program.
    Blocked(Obstacle),
    /// `/proc` won't show whether the program is waiting for input.
    Hidden,

    /// A function's file can't be loaded, or the function can't be called.
    CannotCall(LoadProblem),
    /// A function gave this error or answer for its first board, so it may expect another kind.
    WrongBoard(String),
    /// A function returns the value of a position, and not a move.
    ReturnsScore,
    /// A source file is neither a bot nor a console game.
    NotABot,

    /// A console game did this in place of asking for anything.
    NoQuestion { pause: Pause, conversation: Vec<String>, is_confined: bool },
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

/// Why a zip can't be unpacked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ArchiveProblem {
    /// It needs a password.
    Encrypted,
    /// It goes past a limit of this many mebibytes.
    TooLarge(u64),
    /// It goes past a limit of this many files.
    TooManyFiles(usize),
    /// It lies within more zips than this.
    TooDeep(usize),
    /// A file in it is not of its stated size.
    WrongSize,
    /// Reading or writing failed for this reason.
    Failed(String),
}

/// Why a program can't be started.
#[derive(Clone, Debug)]
pub enum StartProblem {
    /// There is no such program.
    NotFound,
    /// Its `#!` line names no program.
    NoInterpreter,
    /// It is not executable.
    NotExecutable,
    /// The system gives this reason.
    Other(String),
}

/// What a confined program ran into.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// It was denied something, and said this.
    Denied(String),
    /// It used too much memory.
    Memory,
    /// It wrote too much.
    Disk,
    /// It started too many processes or threads.
    Processes,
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
