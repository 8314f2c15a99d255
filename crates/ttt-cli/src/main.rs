//! `ttt`: tic-tac-toe in the terminal.

// Each folder uses only those listed after it.
mod command;

mod args;

mod dialogue;

mod report;

mod io;

use std::{io::Write, process::ExitCode};

use anyhow::Result;
use ttt_sandbox::shutdown;

use crate::io::{Console, Exit, console, is_broken_pipe};

fn main() -> ExitCode {
    let exit = match run() {
        Ok(exit) => exit,
        Err(error) if error.downcast_ref().is_some_and(is_broken_pipe) => Exit::Done,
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
    let flushed = console.flush();
    Ok(result?.after_writing(flushed)?)
}
