#![doc = include_str!("../README.md")]
#![expect(
    clippy::missing_errors_doc,
    reason = "every error is a `Refusal`, which documents itself"
)]
#![cfg_attr(
    not(target_os = "linux"),
    allow(dead_code, reason = "console games and the sandbox need Linux")
)]

// A submission is found, played and judged. Each module uses only those listed after it.
mod check;

mod play;

#[cfg(target_os = "linux")]
mod judge;

mod class;
mod function;

mod findings;

pub use check::{Interface, Options, Progress, check, check_student};
pub use class::{Class, Student};
pub use findings::{
    BotFault, Cause, Check, ConsoleCheck, Dialect, DownloadError, Evidence, Failure, Finding,
    Findings, Flaw, GameResult, Kind, Lapse, LoadProblem, Misreading, Pattern, Players, Refusal,
    Strength,
};
pub use play::{Bot, Games, LongWait, Protocol, level_named, question};
