//! `ttt`: tic-tac-toe in the terminal.

mod args;
mod bot;
mod clock;
mod command;
mod console;
mod echo;
mod play;
mod player;
mod progress;
mod read;
mod report;
mod rule_flags;

use std::{
    io::{self, Write},
    process::ExitCode,
};

use crate::{args::Cli, console::Console};

/// The exit codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Exit {
    Done = 0,
    /// A bot failed, input ended in mid-game, or time ran out.
    Negative = 1,
    /// Bad arguments or unusable input.
    Unusable = 2,
}

fn main() -> ExitCode {
    let cli = Cli::from_env();
    let mut console = Console::new(cli.color);
    let result = command::run(cli, &mut console);
    // A reader that has seen enough is no error, and changes no verdict.
    let is_closed = |error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe;
    let result = match console.flush() {
        Err(error) if !is_closed(&error) => result.and(Err(error.into())),
        _ => result,
    };
    let exit = result.unwrap_or_else(|error| {
        if error.downcast_ref().is_some_and(is_closed) {
            return Exit::Done;
        }
        console::note(format_args!("error: {error:#}"));
        Exit::Unusable
    });
    ExitCode::from(exit as u8)
}
