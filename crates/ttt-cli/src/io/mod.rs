//! Output: the console, and the line that shows progress.

pub mod console;
pub mod progress;

use std::io;

pub use self::console::Console;

/// Whether stdout was closed early, as `head` does. That is not treated as an error.
pub fn is_broken_pipe(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::BrokenPipe
}

/// The exit codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Done = 0,
    /// A program failed its check, the input ended in mid-game, or `solve` ran out of time.
    Negative = 1,
    /// The arguments were wrong, the input could not be used, or a check reached no verdict.
    Unusable = 2,
}

impl Exit {
    /// Returns this exit code, unless writing the result failed. So `ttt check | head` still exits
    /// with the verdict's code.
    pub fn after_writing(self, written: io::Result<()>) -> io::Result<Self> {
        match written {
            Err(error) if !is_broken_pipe(&error) => Err(error),
            _ => Ok(self),
        }
    }
}
