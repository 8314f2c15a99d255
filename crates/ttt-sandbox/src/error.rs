//! Why a program could not be built or run. Only a syntax error is its author's fault. All text in
//! these is safe to print, apart from paths.

use std::{
    fmt::Display,
    io::{self, ErrorKind},
    path::{Path, PathBuf},
    time::Duration,
};

use ttt_text::echo;

/// Why no program could be made of what was handed in.
#[derive(Clone, Debug)]
#[expect(missing_docs, reason = "each variant's comment covers its fields")]
pub enum BuildError {
    /// It has a syntax error, and this is the compiler's message.
    Syntax(Vec<String>),
    /// This file does not exist.
    NoSuchFile(PathBuf),
    /// A file or a folder can't be read, for the reason that the system gives.
    Unreadable { path: PathBuf, reason: String },
    /// This source file is saved as UTF-16, which its tools don't read.
    Utf16(PathBuf),
    /// The folder holds more files than this.
    TooManyFiles(usize),
    /// The source code has more mebibytes than this.
    TooMuchSource(u64),
    /// There is no program in a language that we know.
    NoProgram,
    /// The program is written in this language, which we can't build.
    OtherLanguage(&'static str),
    /// There are several programs, of which these are two.
    SeveralPrograms([PathBuf; 2]),
    /// This compiler or interpreter is not installed.
    MissingTool(String),
    /// A tool, which is named with its version, gave this message. Another tool or another machine
    /// may do better.
    ToolFailed { tool: String, message: Vec<String> },
    /// A tool did not finish within this limit.
    ToolTimedOut { tool: String, limit: Duration },
    /// A tool could not be run.
    Run(RunError),
}

/// Why a program could not be started, or was stopped by something outside it.
#[derive(Clone, Debug)]
#[expect(missing_docs, reason = "each variant's comment covers its fields")]
pub enum RunError {
    /// The command has no words.
    EmptyCommand,
    /// This command has a quote that is never closed.
    UnclosedQuote(String),
    /// This system can't confine a program.
    NoSandbox,
    /// The disk that has the temporary folders is full.
    DiskFull,
    /// A temporary folder can't be made or filled, for the reason that the system gives.
    NoFolder(String),
    /// This program can't be started.
    CannotStart { program: PathBuf, reason: StartError },
    /// A module or a file is missing. If the program is confined, it may only be out of
    /// reach.
    MissingPart { message: String, is_confined: bool },
    /// The program is a web page, or the script of one.
    WebPage,
    /// The sandbox stopped the program.
    Blocked(SandboxError),
    /// `/proc` won't show whether the program is waiting for input.
    Hidden,
    /// The caller's deadline has passed.
    OutOfTime,
}

/// Why a program can't be started.
#[derive(Clone, Debug)]
pub enum StartError {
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
pub enum SandboxError {
    /// It was denied something, and said this.
    Denied(String),
    /// It used too much memory.
    Memory,
    /// It and the other runs of its submission used too much memory together.
    SharedMemory,
    /// It wrote too much.
    Disk,
    /// It started too many processes or threads.
    Processes,
}

impl BuildError {
    /// The error for a file that can't be read for this reason.
    pub fn unreadable(path: &Path, reason: impl Display) -> Self {
        Self::Unreadable { path: path.to_owned(), reason: echo::long(&reason.to_string()) }
    }
}

impl From<RunError> for BuildError {
    fn from(error: RunError) -> Self {
        Self::Run(error)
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
