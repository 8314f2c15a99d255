#![doc = include_str!("../README.md")]
#![expect(clippy::missing_errors_doc, reason = "each error type lists its causes")]
#![expect(missing_debug_implementations, reason = "a running process has nothing to show")]
#![cfg_attr(
    not(target_os = "linux"),
    allow(dead_code, reason = "terminals and confinement need Linux")
)]

// A submission is found, built and run. Each module uses only those listed after it.
mod build;

mod run;
mod source;

mod error;

pub use build::{BuildSettings, Candidate, Given, PYTHON_COMMAND, candidates, python_module};
pub use error::{BuildError, RunError, SandboxError, StartError};
#[cfg(target_os = "linux")]
pub use run::terminal::{Launcher, Output, ReadTimeout, Speed, Terminal};
pub use run::{
    ClockUse, Piped, Program, Reply, STACK, Status, Stopwatch, TempFolder, error_report,
    sandbox::require_sandbox, shutdown, split_first,
};
pub use source::{MOST_ENTRIES, Submission, extension, is_authors, read_code, read_text};
