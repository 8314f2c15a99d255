//! `ttt`: tic-tac-toe in the terminal.

// Each folder uses only those listed after it.
mod command;

mod args;

mod ui;

mod controller;

mod report;

mod io;

use std::{
    io::{ErrorKind, Write},
    process::ExitCode,
};

use anyhow::Result;
use ttt_referee::shutdown;

use crate::io::{Console, Exit, console};

fn main() -> ExitCode {
    let exit = match run() {
        Ok(exit) => exit,
        Err(error) if error.downcast_ref().is_some_and(is_closed) => Exit::Done,
        Err(error) => {
            console::note(format_args!("error: {error:#}"));
            Exit::Unusable
        }
    };
    ExitCode::from(exit as u8)
}

fn run() -> Result<Exit> {
    let _shutdown = shutdown::Guard;
    let settings = args::read()?;
    let mut console = Console::new(settings.color);
    let result = command::run(settings, &mut console);
    match console.flush() {
        Err(error) if !is_closed(&error) => result.and(Err(error.into())),
        _ => result,
    }
}

/// A reader that has seen enough is no error, and changes no verdict.
fn is_closed(error: &std::io::Error) -> bool {
    error.kind() == ErrorKind::BrokenPipe
}
