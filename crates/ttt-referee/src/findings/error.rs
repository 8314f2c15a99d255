//! Why a program gets no verdict. None of these blames it. All text in them is safe to print, apart
//! from paths.

#![expect(missing_docs, reason = "each variant's message says what it means")]

use std::path::PathBuf;

use ttt_ai::{Level, TooLargeError};
use ttt_core::Mark;
use ttt_sandbox::{BuildError, RunError, Status};
use ttt_text::{Limit, echo};

use super::Players;

/// What is wrong with the options of a check, or else the stage at which it ended.
#[derive(Clone, Debug, thiserror::Error)]
pub enum CheckError {
    #[error("`{0}` is a level, and takes no arguments")]
    LevelWithArguments(Level),
    #[error(transparent)]
    BoardTooLarge(#[from] TooLargeError),
    #[error("a console game is played by the classic rules, and decides who starts")]
    NotClassic,
    /// They would fill the terminal's buffer.
    #[error("the replies are longer than the limit of {}", Limit::TYPED_LINE)]
    AnswersTooLong,
    #[error("a console game can only be checked on Linux")]
    NeedsLinux,
    #[error("it never plays as {0}")]
    NeverPlays(Mark),
    #[error("it answered `{command}` with `{reply}`")]
    EngineRefused { command: String, reply: String },
    /// This is its reply to a bot's question.
    #[cfg_attr(target_os = "linux", error("it neither asks for a move nor answers as a bot does"))]
    #[cfg_attr(
        not(target_os = "linux"),
        error("it does not answer as a bot does, and {}", Self::NeedsLinux)
    )]
    NotABot(Vec<String>),
    #[error(transparent)]
    Download(#[from] DownloadError),
    #[error(transparent)]
    Build(#[from] BuildError),
    #[error(transparent)]
    Run(#[from] RunError),
    #[error(transparent)]
    Call(#[from] CallError),
    #[error(transparent)]
    Learn(#[from] LearnError),
}

/// Why a download, or one student's part of it, can't be unpacked.
#[derive(Clone, Debug, thiserror::Error)]
pub enum DownloadError {
    #[error("{} holds no submissions", echo::path(.0))]
    NoStudents(PathBuf),
    #[error("it holds no files, apart from hidden ones and folders such as build or venv")]
    NoFiles,
    /// It could lead to anybody's files.
    #[error("{} is a link, and not a file or a folder", echo::path(.0))]
    Link(PathBuf),
    #[error("two different files are called {}", echo::path(.0))]
    SameName(PathBuf),
    #[error("it is too large for the limit of {0} MiB in all")]
    TooLarge(u64),
    #[error("it holds more than {0} files")]
    TooManyFiles(usize),
    #[error("its zips are nested more than {0} deep")]
    TooDeep(usize),
    #[error("cannot unpack {}: {reason}", echo::path(path))]
    Failed { path: PathBuf, reason: String },
}

/// Why a function can't be called.
#[derive(Clone, Debug, thiserror::Error)]
pub enum CallError {
    /// The file can't be loaded here, for this reason.
    #[error("cannot call it: {0}")]
    NotLoaded(String),
    /// The expression that calls it is at fault.
    #[error("cannot call it: {0}")]
    Expression(String),
    #[error("cannot call it: it uses `{0}`, which the file defines only once its own game begins")]
    NotYetDefined(String),
    #[error("it gave no move for the first board that it was given: {0}")]
    WrongBoard(String),
    #[error("it returns a score, and not just a move")]
    ReturnsScore,
}

/// Why no game could be begun with a console game. A `conversation` is the beginning of one.
#[derive(Clone, Debug, thiserror::Error)]
pub enum LearnError {
    #[error("it {} before it asked for a move", in_place_of_asking(*status))]
    NoQuestion { status: Status, conversation: Vec<String>, is_confined: bool },
    #[error(
        "no way was found{} {}",
        if *ran_out_of_time { " in time (it may hang)" } else { "" },
        if *has_found_a_move { "to type a move and read its board" } else { "past its opening questions" }
    )]
    NotLearned { conversation: Vec<String>, ran_out_of_time: bool, has_found_a_move: bool },
    #[error("it has a game for two, but no way was found to play another that it seems to offer")]
    MissedAGame,
    #[error("its opening questions lead to more than {0} different games")]
    TooManyOpenings(usize),
    /// The other kind of game was asked for.
    #[error("it is a game {0}")]
    OtherKind(Players),
    #[error("its board is larger than 3x3")]
    LargerBoard,
}

fn in_place_of_asking(status: Status) -> String {
    match status {
        // The cause may be this machine's, such as a newer Python than the program was written for.
        Status::Exited(1..) | Status::Killed => "ended with an error".to_owned(),
        Status::Exited(_) | Status::Waiting => "ended".to_owned(),
        Status::Flooding => format!("printed more than the limit of {}", Limit::DOCUMENT),
        Status::TimedOut => "ran out of time".to_owned(),
    }
}
