//! A process and all that it starts: how long they take, what they use, and how to stop them.

#[cfg_attr(unix, path = "tree_unix.rs")]
#[cfg_attr(windows, path = "tree_windows.rs")]
pub mod tree;

#[cfg(target_os = "linux")]
pub mod limits;
pub mod stopwatch;

pub mod family;

use std::io;

/// The stack of a helper thread. A small one keeps a program's cost low under a memory limit.
pub const STACK: usize = 256 << 10;

/// Runs a job on a helper thread, which nobody waits for.
pub fn thread(job: impl FnOnce() + Send + 'static) -> io::Result<()> {
    std::thread::Builder::new().stack_size(STACK).spawn(job).map(drop)
}
