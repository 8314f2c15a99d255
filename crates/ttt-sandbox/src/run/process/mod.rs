//! A process and all that it starts: how long they take, what they use, and how to stop them.

#[cfg_attr(unix, path = "tree_unix.rs")]
#[cfg_attr(windows, path = "tree_windows.rs")]
pub mod tree;

mod stopwatch;

pub mod proc;

use std::{io, process::ExitStatus};

use crate::error::SandboxError;

pub use self::stopwatch::{Stopwatch, TICK};

/// An environment variable with a different value in each run of a bot. Descendants inherit it, so
/// it tells which bot an orphan came from.
pub const RUN: &str = "TTT_RUN";

/// How a program ended, and the limit that it was killed for, if it was.
pub type Ending = (ExitStatus, Option<SandboxError>);

/// This is called many times a second with a confined program's processes, and says whether they and
/// their descendants have passed a limit.
pub type Watch = Box<dyn FnMut(Vec<u32>) -> Result<(), SandboxError> + Send>;

/// The stack of a helper thread. A small one keeps a program's cost low under a memory limit.
pub const STACK: usize = 256 << 10;

/// Runs a job on a helper thread, which nobody waits for.
pub fn thread(job: impl FnOnce() + Send + 'static) -> io::Result<()> {
    std::thread::Builder::new().stack_size(STACK).spawn(job).map(drop)
}
