//! Why a program could not be built or run. Only a syntax error is its author's fault. All text in
//! these is safe to print, apart from paths.

#![expect(missing_docs, reason = "each variant's message says what it means")]

use std::{
    fmt::Display,
    io::{self, ErrorKind},
    path::{Path, PathBuf},
    time::Duration,
};

use thiserror::Error;
use ttt_text::echo;

/// Why no program could be made of what was handed in. Any lines are the compiler's message.
#[derive(Clone, Debug, Error)]
pub enum BuildError {
    #[error("it does not compile")]
    Syntax(Vec<String>),
    #[error("there is no file `{}`", echo::path(.0))]
    NoSuchFile(PathBuf),
    #[error("cannot read {}: {reason}", echo::path(path))]
    Unreadable { path: PathBuf, reason: String },
    #[error("{} is saved as UTF-16; save it as UTF-8", echo::path(.0))]
    Utf16(PathBuf),
    #[error("the folder holds more than {0} files")]
    TooManyFiles(usize),
    #[error("it has more than {0} MiB of source code")]
    TooMuchSource(u64),
    #[error("it holds no program in a language that ttt knows")]
    NoProgram,
    #[error("it is written in {0}, which ttt can't build")]
    OtherLanguage(&'static str),
    #[error("it holds more than one program, such as {} and {}", echo::path(&.0[0]), echo::path(&.0[1]))]
    SeveralPrograms([PathBuf; 2]),
    #[error("`{0}` is not installed")]
    MissingTool(String),
    /// The tool is named with its version.
    #[error("it does not compile here, but may on its author's machine ({tool})")]
    ToolFailed { tool: String, message: Vec<String> },
    #[error("`{tool}` did not finish in {} s", limit.as_secs_f64())]
    ToolTimedOut { tool: String, limit: Duration },
    #[error(transparent)]
    Run(#[from] RunError),
}

/// Why a program could not be started, or was stopped by something outside it.
#[derive(Clone, Debug, Error)]
pub enum RunError {
    #[error("the command is empty")]
    EmptyCommand,
    #[error("`{0}` has an unclosed quote")]
    UnclosedQuote(String),
    #[error("this system has no sandbox, so nothing was run")]
    NoSandbox,
    #[error("the disk is full")]
    DiskFull,
    #[error("cannot prepare a temporary folder: {0}")]
    NoFolder(String),
    #[error("cannot start `{}`: {reason}", echo::path(program))]
    CannotStart { program: PathBuf, reason: StartError },
    /// If the program is confined, the module or the file may only be out of reach.
    #[error("it needs something that is not there: {message}")]
    MissingPart { message: String, is_confined: bool },
    #[error("it is a web page in HTML and JavaScript, which can't be checked")]
    WebPage,
    #[error("the sandbox stopped it")]
    Blocked(SandboxError),
    #[error("/proc won't show whether it is waiting for input")]
    Hidden,
    #[error("the time for the check ran out")]
    OutOfTime,
}

/// Why a program can't be started.
#[derive(Clone, Debug, Error)]
pub enum StartError {
    #[error("there is no such program")]
    NotFound,
    #[error("its #! line names no program")]
    NoInterpreter,
    #[error("it is not executable")]
    NotExecutable,
    #[error("{0}")]
    Other(String),
}

/// What a confined program ran into.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub enum SandboxError {
    /// It was denied something, and said this.
    #[error("{0}")]
    Denied(String),
    #[error("it needs more than 1 GiB of memory")]
    Memory,
    #[error("its copies need more than 2 GiB of memory together")]
    SharedMemory,
    #[error("it writes more than 64 MiB to a file, 1 GiB in all, or 20,000 files")]
    Disk,
    #[error("it starts too many processes or threads")]
    Processes,
}

impl BuildError {
    /// The error for a file that can't be read for this reason.
    pub fn unreadable(path: &Path, reason: impl Display) -> Self {
        Self::Unreadable { path: path.to_owned(), reason: echo::long(&reason.to_string()) }
    }
}

/// Only temporary folders are written to, so an error that nothing else explains is theirs.
impl From<io::Error> for RunError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded => Self::DiskFull,
            _ => Self::NoFolder(error.to_string()),
        }
    }
}

impl From<io::Error> for BuildError {
    fn from(error: io::Error) -> Self {
        Self::Run(error.into())
    }
}
