//! Plays against a running program: a bot through its pipes, or a console game through a terminal.

pub mod bot;
#[cfg(target_os = "linux")]
pub mod console;
