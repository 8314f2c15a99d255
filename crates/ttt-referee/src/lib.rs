#![doc = include_str!("../README.md")]
#![expect(clippy::missing_errors_doc, reason = "every error is a message for the user of `ttt`")]

// Each module uses only those listed after it.
mod check;

mod player;

mod bot;

#[cfg_attr(not(target_os = "linux"), path = "no_console.rs")]
mod console;

mod console_game;
mod submission;

mod dialect;
mod error_report;
mod failure;

mod invocation;

mod process;

mod language;
mod refusal;

pub mod shutdown;

pub use bot::{LongWait, Protocol};
pub use check::{Check, Interface, Options, Progress, Source, check};
pub use console_game::{Chance, ConsoleCheck, Finding, Flaw, GameResult, Games, Pattern, Players};
pub use dialect::Dialect;
pub use failure::{Cause, Failure, Kind, Misuse};
pub use invocation::split_first;
pub use player::{Player, level_named};
pub use refusal::Refusal;
