//! Output: the console, and the line that shows progress.

pub mod console;
pub mod progress;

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
