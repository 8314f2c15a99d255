//! Output: the console, and the line that shows progress.

pub mod console;
pub mod progress;

use std::io;

pub use self::console::Console;

/// The exit codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Done = 0,
    /// A bot failed, input ended in mid-game, or time ran out.
    Negative = 1,
    /// Bad arguments or unusable input.
    Unusable = 2,
}

impl Exit {
    /// This code, once the result has been written. A reader that has seen enough is no error, and
    /// changes no code.
    pub fn once(self, written: io::Result<()>) -> io::Result<Self> {
        match written {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error),
            _ => Ok(self),
        }
    }
}
