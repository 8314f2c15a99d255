//! Output: the console, and the line that shows progress.

pub mod console;
pub mod progress;

use std::io;

pub use self::console::Console;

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
    /// Returns this exit code, unless writing the result failed. A closed pipe does not count as a
    /// failure, so `ttt check | head` still exits with the verdict's code.
    pub fn after_writing(self, written: io::Result<()>) -> io::Result<Self> {
        match written {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error),
            _ => Ok(self),
        }
    }
}
