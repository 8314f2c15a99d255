//! Runs a program, confined or not, through pipes or in a terminal, and cleans up after it.

// Each module uses only those listed after it.
#[cfg(target_os = "linux")]
pub mod terminal;

mod pipes;

mod program;

#[cfg_attr(not(target_os = "linux"), path = "sandbox/unavailable.rs")]
pub mod sandbox;

mod process;

mod clock;
pub mod command;
pub mod error_report;
pub mod folder;
#[cfg(unix)]
mod poll;

pub mod shutdown;

pub use self::{
    clock::ClockUse,
    command::split_first,
    folder::TempFolder,
    pipes::{Piped, Reply},
    process::{STACK, Stopwatch, TICK},
    program::{Program, Run, Shortcut, Status},
};
