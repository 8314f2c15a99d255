#![doc = include_str!("../README.md")]
#![expect(clippy::missing_errors_doc, reason = "each error type lists its causes")]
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

pub use check::{Interface, Options, Progress, check, check_student, level_named};
pub use class::{Class, Student};
pub use findings::{
    BadReply, BotFault, CallError, Cause, Check, CheckError, Checklist, ConsoleCheck,
    Counterexample, Criterion, Dialect, Doubt, DownloadError, Fault, Findings, Grade, Kind,
    LearnError, Misreading, Pattern, Players, ProtocolKind, Strength, Transcript, Verdict,
};
pub use play::bot::{Bot, LongWait, Protocol, question};
